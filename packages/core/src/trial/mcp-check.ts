import type { Host } from '../host/host.js';
import { mergeProblems, problemAt } from '../plan/scope/problems.js';
import type { ResolvedTask } from '../plan/settings/resolved.js';
import { chownFolders } from '../stages/launch/ownership.js';
import { McpServers } from '../stages/services/mcp.js';
import { cached } from '../system/data/cached.js';
import { messageOf, type Problem, resolutionError } from '../system/errors.js';
import { userFor } from '../system/processes/user.js';
import { prepare } from './attempt/prepare.js';
import { withUnrecordedTrial } from './lifecycle/lifecycle.js';

/**
 * Starts each of the run's MCP servers once, as a trial would, so that no arm is paid for while another cannot run.
 * @throws TaskResolutionError with the output of each server that does not start
 */
export async function checkMcpServers(host: Host, signal: AbortSignal): Promise<void> {
  const alike = new Map<string, ResolvedTask[]>();
  for (const task of host.tasks.filter(({ mcp_servers }) => mcp_servers)) {
    const setUp = JSON.stringify([task.mcp_servers, task.agent.harness, task.sandbox, task.network]);
    cached(alike, setUp.includes('{{') ? setUp + task.dir : setUp, () => []).push(task);
  }
  const problems: Problem[] = [];
  for (const tasks of alike.values()) {
    const message = tasks[0] && (await faultOf(host, tasks[0], signal));
    if (message && !signal.aborted)
      problems.push(...tasks.map((task) => problemAt(task, 'agent.mcp_servers', { message })));
  }
  if (problems.length > 0) throw resolutionError(mergeProblems(problems));
}

function faultOf(host: Host, task: ResolvedTask, signal: AbortSignal): Promise<string | undefined> {
  return withUnrecordedTrial(host, task, signal, async (trial) => {
    // A workspace that cannot be made is an error of that task's trials, and says nothing of the servers.
    if (!(await prepare(trial, host)).baseline) return undefined;
    const user = userFor(trial.harness.program(task.agent, task.dir));
    const restoreOwner = user && chownFolders(trial.folders, user);
    const servers = new McpServers(trial, host);
    const fault = await servers.start(user).then(() => undefined, messageOf);
    await servers.close();
    restoreOwner?.();
    return fault;
  });
}
