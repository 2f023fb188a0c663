import { join } from 'node:path';
import type { Redactor } from '../../records/secrets/redactor.js';
import type { FileChange, GradingContext } from '../../spec/spi/evaluator.js';
import type { ChangeDigests, ChangesRecord } from '../../spec/stored/changes.js';
import { type Access, withAccess } from '../../system/files/access.js';
import type { TrialFolders } from '../../system/files/folders.js';
import { readable } from '../../system/files/manifest.js';
import { attributesFileOf, changedAttributes, writeAttributes } from './attributes.js';
import { type Change, type Comparison, compare } from './compare.js';
import { digestsOf } from './digests.js';
import { changedGitFiles, readGitState } from './git-state.js';
import { chooseForPatch, writePatch } from './patch.js';
import type { Baseline } from './prepare.js';

const OMISSIONS_NAMED = 20;

export interface Changes {
  /** For the evaluators. */
  found: Pick<GradingContext, 'changes' | 'ignoredChanges'>;
  /** For the result. */
  record: ChangesRecord;
}

/** Lists what the agent changed, and writes it as a patch that `git apply` takes, with the attributes beside it. */
export function recordChanges(
  baseline: Baseline,
  folders: TrialFolders,
  patchFile: string,
  redactor: Redactor,
): Promise<Changes> {
  return withAccess(async (access) => {
    const { comparison, included, attributes, digests } = await examine(baseline, folders, access, redactor);
    const { work, ignored } = comparison;
    await writePatch(included, comparison, { stage: join(folders.scratch, 'diff'), patchFile, redactor });
    writeAttributes(attributesFileOf(patchFile), attributes, redactor);
    const inPatch = new Set([...included.work, ...included.ignored]);
    const omissions = [...work, ...ignored].filter((change) => !inPatch.has(change));
    const named = [...new Set(omissions.map(({ path, ignoredAt }) => ignoredAt ?? path))].slice(0, OMISSIONS_NAMED);
    return {
      found: foundIn(comparison),
      record: {
        files: work.length,
        omitted: work.length - included.work.length,
        ...(ignored.length > 0 && {
          ignored: { files: ignored.length, omitted: ignored.length - included.ignored.length },
        }),
        ...(named.length > 0 && { omitted_paths: named.map((path) => redactor.text(readable(path) || '.')) }),
        digests,
      },
    };
  });
}

/** The digests that `recordChanges` would record. */
export function digestChanges(baseline: Baseline, folders: TrialFolders, redactor: Redactor): Promise<ChangeDigests> {
  return withAccess(async (access) => (await examine(baseline, folders, access, redactor)).digests);
}

/** Lists the changes without writing a patch, so it needs no `git diff`. */
export function findChanges(baseline: Baseline, workspace: string): Promise<Changes['found']> {
  return withAccess(async (access) => foundIn(await compare(baseline, workspace, access)));
}

async function examine(baseline: Baseline, folders: TrialFolders, access: Access, redactor: Redactor) {
  const comparison = await compare(baseline, folders.workspace, access);
  const included = chooseForPatch(comparison);
  const attributes = changedAttributes(baseline, comparison, included);
  const gitState = readGitState(folders, comparison.after.repositories);
  const gitFiles = changedGitFiles(baseline.gitState ?? gitState, gitState);
  return {
    comparison,
    included,
    attributes,
    digests: digestsOf({ included, attributes, gitFiles }, comparison, redactor),
  };
}

function foundIn({ work, ignored }: Comparison): Changes['found'] {
  return {
    changes: work.map(describe),
    ignoredChanges: ignored.map((change) => ({ ...describe(change), ignoredAt: readable(change.ignoredAt ?? '') })),
  };
}

function describe({ path, was, is }: Change): FileChange {
  return { path: readable(path) || '.', kind: was && is ? 'modified' : was ? 'deleted' : 'added' };
}
