import { lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import type { FileChange } from '../../spec/spi/evaluator.js';
import type { ChangeDigests, ChangesRecord } from '../../spec/stored/changes.js';
import { orUndefined } from '../../system/errors.js';
import { FIXED_ROOT } from '../../system/files/folders.js';
import { isInside } from '../../system/files/paths.js';

/** Bytecode contains the trial's path, but Python uses that only for tracebacks, not to find the source. */
const BYTECODE = /\.pyc$/;

/** Something that an agent left, and that a rebuilt workspace lacks or may lack. */
export interface Gap {
  reason: string;
  /** Whether an evaluator that only reads the text of files could notice the gap. */
  inFiles: boolean;
}

/**
 * Where the rebuilt workspace differs from what the agent left.
 * @throws when the agent's work itself differs
 */
export function gapsByDigest({ digests, ignored }: ChangesRecord, rebuilt: ChangeDigests): Gap[] {
  if (!digests) {
    return [{ reason: 'the run did not record whether the agent left commits, folders or modes', inFiles: false }];
  }
  if (digests.work !== rebuilt.work) {
    throw new Error(
      'the rebuilt files are not those that the agent left: a secret in them has another value now, or the setup wrote other contents',
    );
  }
  const gaps: Gap[] = [];
  if (ignored?.omitted) {
    gaps.push({ reason: `changes.patch had no room for ${ignored.omitted} ignored files`, inFiles: true });
  } else if (digests.ignored !== rebuilt.ignored) {
    gaps.push({ reason: 'the ignored files could not be restored as they were', inFiles: true });
  }
  if (digests.git !== rebuilt.git) {
    gaps.push({ reason: "the agent's commits or other changes to .git are not kept", inFiles: false });
  }
  if (digests.modes !== rebuilt.modes) {
    gaps.push({ reason: 'a folder, a special file or a mode could not be restored', inFiles: false });
  }
  return gaps;
}

/** Gaps for the first link and the first file that refer to the trial's removed folders, such as its HOME. */
export function gapsByReference(workspace: string, changes: readonly FileChange[], trialId: string): Gap[] {
  const entries = changes.flatMap(({ path }) => {
    const file = join(workspace, path);
    return orUndefined(() => [{ path, file, stats: lstatSync(file) }]) ?? [];
  });
  const leadsOut = (link: string): boolean => {
    const target = readlinkSync(link);
    if (isAbsolute(target)) return !isInside(`${FIXED_ROOT}/workspace`, target);
    return !isInside(workspace, resolve(dirname(link), target));
  };
  // On this machine, the name of a trial's folder holds the start of its id.
  const marks = [`-${trialId.slice(0, 8)}`, `${FIXED_ROOT}/home`, `${FIXED_ROOT}/tmp`];
  const namesFolder = (file: string): boolean => {
    const bytes = readFileSync(file);
    return marks.some((mark) => bytes.includes(mark));
  };
  const link = entries.find(({ file, stats }) => stats.isSymbolicLink() && leadsOut(file));
  const naming = entries.find(({ file, stats }) => stats.isFile() && !BYTECODE.test(file) && namesFolder(file));
  return [
    ...(link ? [{ reason: `the link ${link.path} leads out of the workspace`, inFiles: true }] : []),
    ...(naming ? [{ reason: `${naming.path} names the trial's folder, which is gone`, inFiles: false }] : []),
  ];
}
