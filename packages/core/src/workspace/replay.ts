import { lstatSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redactor } from '../secrets/redactor.js';
import type { FileChange } from '../spi/evaluator.js';
import type { Trial } from '../trial/trial.js';
import { GIT_ENVIRONMENT } from './git.js';

const MARKER = /\[redacted:(\w+)\]/;

/** Applies a trial's stored patch to its fresh workspace, byte for byte. */
export async function applyPatch({ dir, folders }: Trial): Promise<void> {
  const patch = join(dir, 'changes.patch');
  if (statSync(patch).size === 0) return;
  // A repository of bench's own, whose attributes outrank any in the workspace that would convert a file.
  const gitDir = join(folders.scratch, 'replay');
  for (const name of ['objects', 'refs', 'info']) mkdirSync(join(gitDir, name), { recursive: true });
  writeFileSync(join(gitDir, 'HEAD'), 'ref: refs/heads/main\n');
  writeFileSync(join(gitDir, 'info/attributes'), '* -text -eol -filter -ident -working-tree-encoding\n');
  const { execa } = await import('execa');
  const { failed, stderr } = await execa('git', ['apply', '--whitespace=nowarn', patch], {
    cwd: folders.workspace,
    env: { PATH: process.env.PATH, ...GIT_ENVIRONMENT, GIT_DIR: gitDir, GIT_WORK_TREE: folders.workspace },
    extendEnv: false,
    reject: false,
  });
  if (failed) throw new Error(`changes.patch does not apply: ${stderr.split('\n', 1)[0]}`);
}

/**
 * Puts the values of the passed variables back where the evidence has their markers.
 * @throws when the answer or a file holds a secret that cannot be put back
 */
export function restoreSecrets({ host, task, folders }: Trial, answer: string, changes: readonly FileChange[]): void {
  const names = task.agent.env ?? [];
  const unset = names.filter((name) => !host.env[name]);
  // A secret of digits has a marker of digits.
  const markers = (name: string): string[] => ['x', '0'].map((value) => new Redactor([{ name, value }]).text(value));
  const lacking = (text: string) => unset.find((name) => markers(name).some((marker) => text.includes(marker)));
  const refuse = (where: string, name: string | undefined): void => {
    if (!name) return;
    const why = names.includes(name) ? 'which is not set now' : 'which agent.env does not pass';
    throw new Error(`${where} held the value of ${name}, ${why}`);
  };

  refuse('the answer', lacking(answer));
  const asBytes = (marker: string): string => Buffer.from(host.redactor.restore(marker, names)).toString('latin1');
  for (const { path, kind } of changes) {
    const file = join(folders.workspace, path);
    if (kind === 'deleted' || !lstatSync(file, { throwIfNoEntry: false })?.isFile()) continue;
    const stored = readFileSync(file, 'latin1');
    const restored = names.flatMap(markers).reduce((text, marker) => text.replaceAll(marker, asBytes), stored);
    refuse(path, lacking(restored) ?? MARKER.exec(restored)?.[1]);
    if (restored !== stored) writeFileSync(file, restored, 'latin1');
  }
}
