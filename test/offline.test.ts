import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { project, ROOT } from './support/project.js';

test('where no network namespace can be made, a command runs with a warning, and under CI not at all', async () => {
  const bin = project({ unshare: '#!/bin/sh\nexit 1\n' });
  await execa('chmod', ['+x', join(bin, 'unshare')]);
  const offline = (CI) =>
    execa(join(ROOT, 'scripts/offline'), ['echo', 'ran'], {
      env: { CI, PATH: `${bin}:${process.env.PATH}` },
      reject: false,
    });

  const stderr = expect.stringContaining('no network namespace');
  expect(await offline('')).toMatchObject({ exitCode: 0, stdout: 'ran', stderr });
  expect(await offline('true')).toMatchObject({ exitCode: 1, stdout: '', stderr });
});
