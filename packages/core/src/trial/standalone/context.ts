import { randomUUID } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { GradingContext } from '../../spec/spi/evaluator.js';
import { findChanges } from '../../stages/workspace/changes.js';
import { givenWorkspace } from '../../stages/workspace/given.js';
import type { Baseline } from '../../stages/workspace/prepare.js';
import { withAccess } from '../../system/files/access.js';
import { overlay } from '../../system/files/copy.js';
import { removeFolder } from '../../system/files/folders.js';
import { pathIn, takeManifest } from '../../system/files/manifest.js';
import { realPath } from '../../system/files/paths.js';
import { locate, readText } from '../../system/files/workspace.js';
import { fillPlaces } from './places.js';
import { runHere } from './run.js';
import type { GradingSheet } from './sheet.js';

function lacking(what: string): never {
  throw new Error(`outside bench there is no ${what}`);
}

/** The grading context outside bench, where there is a workspace but no trial. */
export async function standaloneContext(
  sheet: GradingSheet,
  dir: string,
  temp: string,
): Promise<{ context: GradingContext; close(): void }> {
  const [givenDir, taskDir, workspace] = [join(dir, 'given'), join(dir, 'task'), realPath(sheet.workspace)];
  const baseline: Baseline = {
    manifest: await withAccess(async (access) => takeManifest(givenDir, access)),
    originals: async () => (path) => pathIn(givenDir, path),
  };
  // In the workspace, which may be a mount of its own, since files are moved there by renaming.
  const scratch = join(workspace, `.grading-${randomUUID()}`);
  const overlaid: string[] = [];
  const context: GradingContext = {
    workspace,
    taskDir,
    ...(await findChanges(baseline, workspace)),
    given: givenWorkspace(baseline, { root: temp, home: temp, temp, workspace, scratch }, overlaid),
    locate: (path) => locate(workspace, path),
    readText: (path) => readText(workspace, path),
    makeTempDir: () => mkdtempSync(join(temp, 'grading-')),
    overlay(folder) {
      overlaid.push(resolve(taskDir, folder));
      return overlay(resolve(taskDir, folder), workspace);
    },
    run: (words, options) =>
      runHere([...(options.through ?? []), ...words.map((word) => fillPlaces(word, { taskDir, workspace }))], {
        cwd: workspace,
        ...options,
      }),
    signal: new AbortController().signal,
    trial: { id: randomUUID(), taskId: sheet.id, arm: 'default', number: 1, port: 0, slot: 0 },
    prompt: '',
    answer: '',
    evidenceDir: temp,
    mock: false,
    hostPath: (path) => path,
    redact: (text) => text,
    events: () => lacking('record of events'),
    connect: () => lacking('model'),
    shellOutputs: () => lacking('record of events'),
    evaluatorCount: sheet.evaluation.length,
    keepsMachineState: true,
    solutionChanges: async () => [],
    // The solution is not exported. The untouched workspace is restored in place, so that its paths stay valid.
    control: async (side, find) =>
      side === 'solution'
        ? undefined
        : context.given.whileRestored(
            context.changes.map(({ path }) => path),
            () => find({ ...context, changes: [], control: async () => undefined }),
          ),
    readContainerText: () => lacking('container to read from'),
  };
  return { context, close: () => [scratch, temp].forEach(removeFolder) };
}
