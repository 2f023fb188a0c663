import { existsSync, mkdirSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import { containerOf } from '../../plan/settings/sandbox.js';
import { copy } from '../../system/files/copy.js';
import { discardFolder, givenHome, graderHome } from '../../system/files/folders.js';
import { makeFolder } from '../../system/files/workspace.js';
import type { Trial } from '../context/trial.js';
import { addToHome, type Prepared } from '../workspace/prepared.js';

export const GIVEN_HOME = 'BENCH_GIVEN_HOME';

/** Whether the agent works on a container as a whole, so that what it installs there is a part of its work. */
export function keepsMachineState({ sandbox }: ResolvedTask): boolean {
  const container = containerOf(sandbox);
  return container?.root === true || Boolean(container?.from_image);
}

/** The variables that give graders a HOME and a TMPDIR which the agent never had. HOME starts as the agent's did. */
export async function graderFolders(trial: Trial, prepared: Prepared | undefined): Promise<Record<string, string>> {
  const { task, folders } = trial;
  // A grader that is a container's root has the image's own HOME, unless one was prepared.
  if (keepsMachineState(task) || (containerOf(task.sandbox)?.root && !prepared)) return {};
  makeFolder(folders.root, 'tmp');
  const TMPDIR = mkdtempSync(join(folders.temp, 't'));
  // Caches name their own paths, so a prepared HOME should be where `prepare` had it. Bubblewrap can mount it there.
  const HOME =
    prepared && trial.sandbox.name === 'bubblewrap'
      ? await emptyGraderHome(trial)
      : mkdtempSync(join(folders.temp, 'home-'));
  await fillHome(trial, prepared, HOME);
  return { HOME, TMPDIR };
}

/** For a grader that keeps the agent's HOME: the variable that leads to a copy of HOME as the agent was given it. */
export async function givenHomeCopy(trial: Trial, prepared: Prepared | undefined): Promise<Record<string, string>> {
  makeFolder(trial.folders.root, 'tmp');
  const home = mkdtempSync(join(trial.folders.temp, 'home-'));
  await fillHome(trial, prepared, home);
  return { [GIVEN_HOME]: home };
}

async function fillHome(trial: Trial, prepared: Prepared | undefined, home: string): Promise<void> {
  if (existsSync(givenHome(trial.folders))) await copy(givenHome(trial.folders), home);
  else if (prepared) await addToHome(prepared, trial, home);
}

/** A healed trial is graded more than once. */
async function emptyGraderHome({ folders }: Trial): Promise<string> {
  const home = graderHome(folders);
  await discardFolder(home);
  mkdirSync(home, { recursive: true });
  return home;
}
