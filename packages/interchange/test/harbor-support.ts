import { join } from 'node:path';
import { bench } from '../../../test/support/cli.js';
import { engineEnv } from '../../../test/support/image.js';

/** The files of a Harbor task, under a folder of its name. Null leaves one out. */
export function harborTask(name, files = {}) {
  const all = {
    'task.toml': '[agent]\ntimeout_sec = 120.0\n',
    'instruction.md': 'Work.\n',
    'environment/Dockerfile': 'FROM scratch\n',
    'tests/test.sh': 'echo 1 > /logs/verifier/reward.txt\n',
    ...files,
  };
  const present = Object.entries(all).filter(([, content]) => content !== null);
  return Object.fromEntries(present.map(([path, content]) => [join(name, path), content]));
}

export async function benchJson(cwd, ...args) {
  const { exitCode, stdout, stderr } = await bench([...args, '--json'], { cwd, env: engineEnv });
  return { exitCode, stderr, said: stdout + stderr, json: stdout ? JSON.parse(stdout) : undefined };
}
