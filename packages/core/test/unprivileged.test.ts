import { chmodSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { project } from '../../../test/support/project.js';
import { testAsRoot } from '../../../test/support/root.js';
import { eventsPlugin, trial } from '../../../test/support/trial.js';
import { sleeper } from './sandbox-support.js';

/** Runs a script, kept in a folder that no other user can enter, as a program that must not run as root. */
function run(script, { mode = 0o755, task, ...options } = {}) {
  const dir = project({ agent: `#!/bin/sh\n${script}\n` });
  chmodSync(dir, 0o700);
  chmodSync(join(dir, 'agent'), mode);
  const harness = {
    ...eventsPlugin.harnesses[0],
    name: 'humble',
    program: () => ({ command: join(dir, 'agent'), install: '', unprivileged: true }),
    decoder: undefined,
  };
  const plugins = [{ name: 'humble', spiVersion: 1, harnesses: [harness] }];
  const agent = { harness: 'humble', options: { script: '' } };
  const files = { 'workspace/a.txt': 'a\n', 'workspace/b.txt': 'b\n' };
  return trial({ agent, workspace: { template: 'workspace' }, ...task }, files, { plugins, ...options });
}

for (const sandbox of ['none', 'bubblewrap']) {
  testAsRoot(`under ${sandbox} the agent is not root, and its work is recorded, graded and cleared away`, async () => {
    const orphan = sleeper();
    const outside = project({ kept: '' });
    const { result, read, workspacesDir } = await run(
      `git init -q; echo c >>a.txt; ln -s ${outside}/kept link; setsid ${orphan.command} >/dev/null 2>&1 & until grep -qs ^sleep /proc/$!/comm; do :; done; id -u`,
      { task: { sandbox, evaluation: [{ name: 'command', params: { run: ['git', 'status'] } }] } },
    );
    expect(result.outcome).toBe('passed');
    expect(Number(result.answer)).toBe(65534);
    expect(read('changes.patch').match(/^\+\+\+ .*/gm)).toEqual(['+++ b/a.txt', '+++ b/link']);
    expect(statSync(join(outside, 'kept')).uid).toBe(0);
    expect(readdirSync(workspacesDir)).toEqual([]);
    expect(orphan.count()).toBe(0);
  });
}

testAsRoot('what the unprivileged user cannot run or enter is refused before the trial', async () => {
  await expect(run('echo done', { mode: 0o700 })).rejects.toThrow(/65534 cannot run.*every user/s);
  const closed = project();
  chmodSync(closed, 0o700);
  await expect(run('echo done', { workspacesDir: join(closed, 'new') })).rejects.toThrow(
    /cannot enter.*--workspaces-dir/s,
  );
});
