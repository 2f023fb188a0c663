import { constants, realpathSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { mountLayers } from '../../host/overlay.js';
import { copy } from '../../system/files/copy.js';
import type { KnownFolders } from '../../system/files/manifest.js';
import { statOf } from '../../system/files/paths.js';
import type { Trial } from '../context/trial.js';
import type { Prepared } from './prepared.js';

/** Mounts the template and the prepared folder, each if it is large. A template that is not mounted is copied. */
export async function addLayers(
  trial: Trial,
  prepared: Prepared | undefined,
): Promise<{ known?: KnownFolders; isPreparedMounted: boolean }> {
  const { task, folders, env } = trial;
  const template = task.workspace.template && realpathSync(task.workspace.template);
  const templateLayer = template ? trial.layerAt(template) : undefined;
  const preparedLayer = prepared && trial.layerAt(join(prepared.dir, 'workspace'));
  if (template && !templateLayer) await copyTemplate(template, folders.workspace);
  const layers = [preparedLayer ?? [], templateLayer ?? []].flat();
  const known = await mountLayers(layers, { place: folders.workspace, root: folders.root, env });
  if (template && templateLayer && !known) await copyTemplate(template, folders.workspace);
  return { known, isPreparedMounted: Boolean(known && preparedLayer) };
}

async function copyTemplate(template: string, workspace: string): Promise<void> {
  // A read-only template folder, as in a Nix store, is due to where it is stored. The agent may edit its copy.
  const isStoredReadOnly = (statSync(template).mode & constants.S_IWUSR) === 0;
  await copy(template, workspace, isStoredReadOnly ? constants.S_IWUSR : 0);
  // In a worktree or submodule this is a file, by which the agent's git would act on the user's repository.
  const pointer = join(workspace, '.git');
  if (statOf(pointer)?.isFile()) rmSync(pointer);
}
