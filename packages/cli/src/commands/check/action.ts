import { type PlanRequest, type ResolvedTask, resolvePlan } from '@bench/core/plan';
import { callsModel, type Host } from '@bench/core/trial';
import { checkTasks } from '@bench/runner';
import { type Request, requestOf } from '../../runs/invocation.js';
import { openHost, planRequestOf, withoutAgent } from '../../runs/prepare.js';
import { EXIT } from '../../terminal/exit-codes.js';
import { interruptible } from '../../terminal/interrupt.js';
import { printJson, stderr, stdout } from '../../terminal/output.js';
import type { CheckFlags } from './flags.js';
import { checksView, countChecks } from './view.js';

export async function action(paths: string[], flags: CheckFlags): Promise<number> {
  const request = requestOf(paths, { ...flags, harness: ['none'] });
  const asked = await planRequestOf(request);
  const tasks = await withHosts(request, asked);
  let done = 0;
  const { checks, interrupted } = await interruptible(async (signal) => ({
    checks: await checkTasks(tasks, {
      concurrency: flags.concurrency ?? asked.project.settings.concurrency,
      trials: flags.trials,
      signal,
      observer: ({ task_id, status }) => stderr.print([`[${++done}/${tasks.length}] ${task_id} ${status}`]),
    }),
    interrupted: signal.aborted,
  }));

  const counts = countChecks(checks);
  if (flags.json) printJson({ interrupted, counts, tasks: checks });
  else stdout.print(checksView(checks, stdout.colors));
  if (interrupted) return EXIT.interrupted;
  if (counts.error > 0) return EXIT.broken;
  return counts.failed > 0 || (flags.strict && counts.unproven > 0) ? EXIT.taskFailed : EXIT.ok;
}

/** Each task under its first arm, without its agent. A server is started wherever the task says how. */
async function withHosts(request: Request, asked: PlanRequest): Promise<{ host: Host; task: ResolvedTask }[]> {
  const { project, registry } = asked;
  const { serverPort: port, serverUrl: url } = request.flags;
  const plan = resolvePlan({ ...asked, defines: ['heal=null'], gradingOnly: true, modelFree: true });
  const tasks = plan.tasks.filter(({ arm }) => arm === plan.arms[0]).map(withoutAgent);
  const starts = ({ server }: ResolvedTask): boolean =>
    url === undefined && (server ? Boolean(server.command) : tasks.some((task) => task.server?.command));

  const hosted: { host: Host; task: ResolvedTask }[] = [];
  for (const start of new Set(tasks.map(starts))) {
    const group = tasks.filter((task) => starts(task) === start);
    // Leaves out judges and snapshots, or the host would ask for the judge's key and create the snapshot folder.
    const unjudged = group.map((task) => ({
      ...task,
      snapshot: undefined,
      evaluation: task.evaluation.filter((entry) => !callsModel(registry, entry)),
    }));
    const host = await openHost(request, project, {
      tasks: unjudged,
      registry,
      server: { start, port, url },
    });
    for (const task of group) hosted.push({ host, task });
  }
  return hosted;
}
