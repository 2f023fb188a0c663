import { realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { FileContent } from '../../conversion/conversion.js';
import { REWARD_DIR, TESTS_DIR } from '../../conversion/harbor-layout.js';
import type { Source } from './source.js';
import { variablesOf } from './variables.js';

export interface Script {
  run: string[];
  files: Record<string, FileContent>;
}

/** The command and files for a script. One without a shebang runs in bash, as it does under Harbor. */
export function scriptIn(source: Source, path: string, place: string, env: Record<string, string>): Script {
  const text = source.read(path);
  const folder = posix.dirname(path);
  const [, program = 'bash', argument] = /^#![ \t]*(\S+)[ \t]*(.*\S)?/.exec(text) ?? [];
  const variables = Object.entries(variablesOf(env).values).map(([name, value]) => `${name}=${value}`);
  const run = [
    ...(variables.length > 0 ? ['env', ...variables] : []),
    ...(argument ? [program, argument] : [program]),
    posix.join(place, posix.basename(path)),
  ];
  return {
    run,
    files: { [folder]: { copyOf: realpathSync(join(source.dir, folder)) }, [path]: { text, executable: true } },
  };
}

/** The evaluator that runs a verifier, whose tests are in the folder `files`. */
export function verifierOf(run: string[], files: string, timeout_seconds: number | undefined): object {
  // Harbor's tests see the container as the agent left it.
  const params = { run, files, files_at: TESTS_DIR, reward_dir: REWARD_DIR, timeout_seconds, protect: false };
  return { name: 'command', params };
}
