import { lutimesSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redactor } from '../../records/secrets/redactor.js';
import type { FileChange, GradingContext } from '../../spec/spi/evaluator.js';
import type { TrialResult } from '../../spec/stored/result.js';
import { asBytePath, pathIn } from '../../system/files/manifest.js';
import { runGit } from '../../system/git/repository.js';
import type { Trial } from '../context/trial.js';
import { attributesFileOf, readAttributes, restoreAttributes } from './attributes.js';
import { digestChanges, findChanges } from './changes.js';
import { type Gap, gapsByDigest, gapsByReference } from './gaps.js';
import { fileStats } from './ignore-rules.js';
import { type Baseline, prepareWorkspace } from './prepare.js';
import type { Prepared } from './prepared.js';

/** A redaction marker. One with a second part stands for an encoding of the secret, such as base64. */
const MARKER = /\[redacted:(\w+)(:[^\]\s]+)?\]/;
/** The marker of a password or a line that was all digits. */
const DIGITS_OF_A_PART = /\b99998\d{9}\b/;

export interface Rebuilt {
  baseline: Baseline;
  found: Pick<GradingContext, 'changes' | 'ignoredChanges'>;
  gaps: Gap[];
}

/**
 * Rebuilds the workspace that the agent of a stored trial left, as far as the stored evidence allows.
 * @throws when the agent's work itself cannot be rebuilt
 */
export async function rebuildWorkspace(trial: Trial, stored: TrialResult, prepared?: Prepared): Promise<Rebuilt> {
  const { folders, redactor } = trial;
  const { changes: recorded } = stored;
  if (!recorded) throw new Error('its changes were not recorded');
  if (recorded.omitted > 0) throw new Error(`changes.patch had no room for ${recorded.omitted} of its files`);
  const patch = join(trial.dir, 'changes.patch');
  const baseline = await prepareWorkspace(trial, prepared);
  await applyPatch(trial, patch);
  const found = await findChanges(baseline, folders.workspace);
  const changes = [...found.changes, ...found.ignoredChanges];
  // A result without digests counts the ignored files as work.
  const count = recorded.digests ? found.changes.length : changes.length;
  if (count !== recorded.files) {
    throw new Error(`changes.patch gives ${count} of the ${recorded.files} files that the agent changed`);
  }
  restoreSecrets(trial, stored.answer, changes);
  const references = gapsByReference(folders.workspace, changes, stored.trial_id);
  const attributes = readAttributes(attributesFileOf(patch));
  restoreAttributes(folders.workspace, attributes);
  const gaps = [...gapsByDigest(recorded, await digestChanges(baseline, folders, redactor)), ...references];
  if (attributes.length > 0) backdate(baseline, folders.workspace, new Date(stored.started_at));
  return { baseline, found, gaps };
}

/** Dates the fresh starting files before the agent's files, as in the original trial, since `make` compares times. */
function backdate({ manifest }: Baseline, workspace: string, time: Date): void {
  for (const [path, { modifiedMs }] of manifest) {
    if (modifiedMs > time.getTime() && fileStats(workspace, path)?.mtimeMs === modifiedMs)
      lutimesSync(pathIn(workspace, path), time, time);
  }
}

/** Applies a stored patch to the fresh workspace, byte for byte. */
async function applyPatch({ folders }: Trial, patch: string): Promise<void> {
  if (statSync(patch).size === 0) return;
  // A repository of bench's own, whose attributes outrank any in the workspace that would convert a file.
  const gitDir = join(folders.scratch, 'replay');
  for (const name of ['objects', 'refs', 'info']) mkdirSync(join(gitDir, name), { recursive: true });
  writeFileSync(join(gitDir, 'HEAD'), 'ref: refs/heads/main\n');
  writeFileSync(join(gitDir, 'info/attributes'), '* -text -eol -filter -ident -working-tree-encoding\n');
  const env = { GIT_DIR: gitDir, GIT_WORK_TREE: folders.workspace };
  const { exitCode, error } = await runGit(folders.workspace, ['apply', '--whitespace=nowarn', patch], { env });
  if (exitCode !== 0) throw new Error(`changes.patch does not apply: ${error.split('\n', 1)[0]}`);
}

/**
 * Puts the values of the passed variables back where the evidence has their markers.
 * @throws when the answer or a file holds a secret that cannot be put back
 */
function restoreSecrets({ env, redactor, task, folders }: Trial, answer: string, changes: readonly FileChange[]): void {
  const names = task.agent.env ?? [];
  const unset = names.filter((name) => !env[name]);
  // A secret of digits has a marker of digits.
  const markers = (name: string): string[] => ['x', '0'].map((value) => new Redactor([{ name, value }]).text(value));
  const lacking = (text: string) => unset.find((name) => markers(name).some((marker) => text.includes(marker)));
  const refuse = (where: string, restored: string): void => {
    const [, marked, spelling] = MARKER.exec(restored) ?? [];
    if (spelling) throw new Error(`${where} held the value of ${marked} in another spelling, which cannot be put back`);
    if (DIGITS_OF_A_PART.test(restored)) throw new Error(`${where} held a part of a secret, which cannot be put back`);
    const name = lacking(restored) ?? marked;
    if (!name) return;
    const why = names.includes(name) ? 'which is not set now' : 'which agent.env does not pass';
    throw new Error(`${where} held the value of ${name}, ${why}`);
  };

  refuse('the answer', redactor.restore(answer, names));
  const asBytes = (marker: string): string => Buffer.from(redactor.restore(marker, names)).toString('latin1');
  for (const { path, kind } of changes) {
    if (kind === 'deleted' || !fileStats(folders.workspace, asBytePath(path))) continue;
    const file = join(folders.workspace, path);
    const stored = readFileSync(file, 'latin1');
    const restored = names.flatMap(markers).reduce((text, marker) => text.replaceAll(marker, asBytes), stored);
    refuse(path, restored);
    if (restored !== stored) writeFileSync(file, restored, 'latin1');
  }
}
