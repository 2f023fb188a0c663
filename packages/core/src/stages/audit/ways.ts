import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { routeOf } from '../../host/model/route.js';
import { GIT_ENVIRONMENT } from '../../system/git/repository.js';
import type { Trial } from '../context/trial.js';

/** Whether the agent reaches its provider through a tunnel, in a network that is otherwise closed. */
export function isTunnelled({ task, harness, network, env, mock }: Trial): boolean {
  return network.mode !== 'open' && routeOf(task, harness, env, mock).kind === 'tunnel';
}

/** A way in which the agent's commands could have got the answer with no trace of it, as a clause. */
export async function openWayOf(trial: Trial): Promise<string | undefined> {
  if (trial.network.mode === 'open') return 'the network was open';
  // Its own code could ask the provider to search the web.
  if (isTunnelled(trial)) return 'the agent reached its provider unseen';
  return (await hasLaterHistory(trial)) ? "the worktree has the repository's later commits" : undefined;
}

/** A trace shows that git read its objects, and not which. */
async function hasLaterHistory({ task, env }: Trial): Promise<boolean> {
  const { git } = task.workspace;
  if (!git?.worktree) return false;
  const args = [`--git-dir=${git.gitDir}`, 'rev-list', '--max-count=1', '--all', '--ancestry-path', `^${git.commit}`];
  const options = { env: { PATH: env.PATH, ...GIT_ENVIRONMENT } };
  return promisify(execFile)('git', args, options).then(
    ({ stdout }) => stdout !== '',
    () => true,
  );
}
