import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { project, ROOT } from '../../../test/support/project.js';
import { chatPlugin, shellAgent, trial } from '../../../test/support/trial.js';
import { bubblewrap } from '../src/builtin/sandboxes/bubblewrap.js';

test.each([
  ['1', /AppArmor denies bwrap user namespaces.*sysctl kernel\.apparmor_restrict_unprivileged_userns=0/s],
  ['0', /bwrap does not work here/],
])(
  "where AppArmor's restriction of user namespaces is %s, a bwrap that fails is explained",
  async (setting, message) => {
    const task = { id: 'a', prompt: 'Work.', sandbox: 'bubblewrap', agent: shellAgent('true') };
    const cwd = project({
      'task.yaml': { ...task, evaluation: [{ name: 'file_exists', params: { expected_files: ['a'] } }] },
      'bin/bwrap': '#!/bin/sh\necho "bwrap: setting up uid map: Permission denied" >&2; exit 1',
      'kernel/apparmor_restrict_unprivileged_userns': `${setting}\n`,
    });
    // In a mount namespace of its own, the test's folder stands in for the kernel's settings.
    const script = 'mount --bind kernel /proc/sys/kernel && exec "$0" plan';
    const { exitCode, stderr } = await execa(
      'unshare',
      ['--map-root-user', '--mount', 'sh', '-c', script, join(ROOT, 'scripts/bench')],
      { cwd, env: { PATH: `${cwd}/bin:${process.env.PATH}`, HOME: project() }, extendEnv: false, reject: false },
    );
    expect(stderr).toMatch(message);
    expect(exitCode).toBe(2);
  },
);

test("the check of bwrap does not depend on the machine's other mounts, which come and go", async () => {
  const tools = project({ bwrap: '#!/bin/sh\ncase "$*" in *"bind / /"*|*"bind-try / /"*) exit 1; esac' });
  chmodSync(join(tools, 'bwrap'), 0o755);
  expect(await bubblewrap.prepare({}, { env: { PATH: tools } })).toHaveProperty('open');
});

test("a harness's files for the whole machine are hidden from its agent", async () => {
  const harness = { ...chatPlugin.harnesses[0], name: 'own', machineFiles: ['/etc/group', '/etc/absent'] };
  const plugins = [{ ...chatPlugin, name: 'own', harnesses: [harness] }];
  const task = { agent: { harness: 'own' }, prompt: 'grep -l ^root /etc/group /etc/passwd 2>/dev/null' };
  expect((await trial(task, {}, { plugins })).result.answer).toBe('/etc/passwd');
});
