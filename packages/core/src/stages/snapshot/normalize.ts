import type { RunContext } from '../../host/run-context.js';
import { preview, sha256 } from '../../system/text/digest.js';
import { literally } from '../../system/text/literally.js';
import type { Trial } from '../context/trial.js';

const MAX_STRING_BYTES = 10 * 1024;
const KEPT_CHARACTERS = 1000;

const TRIAL_FOLDER = '/bench-(?:kept-[0-9a-f-]{36}|[0-9a-f]{6}-\\d+-[0-9a-z]+-[0-9a-f]{8})';

/** What a snapshot needs to know of the run. */
export type SnapshotPlaces = Pick<RunContext, 'taskCopy' | 'repository'> & { workspacesDir: string };

/** Replaces a text's secrets, and the paths and ids that differ between trials or checkouts with the same work. */
export function normalizer(
  { task, server, redactor, sandbox }: Trial,
  run: SnapshotPlaces,
  trialId: string,
): (text: string) => string {
  const original = run.taskCopy?.original ?? ((text: string) => text);
  // Trial folders are matched by pattern, since regraded work names the folders of the original trial.
  const parents = [run.workspacesDir, task.store_root ?? []].flat().map(original).map(literally);
  const folders = new RegExp(
    `(?:${parents.join('|')}|(?:/[\\w.@+-]{1,255}){0,16})${TRIAL_FOLDER}(?:/(workspace|home|tmp)\\b)?`,
    'g',
  );
  const names = Object.entries({ task_dir: original(task.dir), server_url: server?.url, trial_id: trialId }).flatMap(
    ([name, value]) =>
      value ? [[new RegExp(`(?<![\\w.])${literally(value)}(?![\\w-])`, 'g'), `<${name}>`] as const] : [],
  );
  return (text) => {
    const redacted = original(redactor.text(sandbox.outside(text))).replaceAll('\r\n', '\n');
    const placed = redacted.includes('/bench-')
      ? redacted.replace(folders, (_path, folder = 'trial_dir') => `<${folder}>`)
      : redacted;
    return names.reduce((rest, [pattern, name]) => rest.replace(pattern, name), placed);
  };
}

export function shortened(text: string): string {
  const bytes = Buffer.byteLength(text);
  if (bytes <= MAX_STRING_BYTES) return text;
  return `${preview(text, KEPT_CHARACTERS)}... [shortened: ${bytes} bytes, sha256 ${sha256(text)}]`;
}
