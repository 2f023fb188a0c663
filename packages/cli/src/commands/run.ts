import { join } from 'node:path';
import { writeDocument } from '@bench/core/internal';
import { type Summary, summarize } from '@bench/report';
import { runPlan } from '@bench/runner';
import { EXIT } from '../exit-codes.js';
import type { RunFlags } from '../flags.js';
import { interruptible } from '../interrupt.js';
import { prepareRun } from '../prepare.js';
import { openLiveArea } from '../terminal/live-area.js';
import { printJson, stderr, stdout } from '../terminal/output.js';
import { Failures } from '../views/failures.js';
import { Progress } from '../views/progress.js';
import { summaryView } from '../views/summary.js';

export async function action(paths: string[], flags: RunFlags): Promise<number> {
  const prepared = await prepareRun(paths, flags);
  const progress = new Progress(await openLiveArea());
  const failures = new Failures();

  const summary = await interruptible(async (signal) => {
    signal.addEventListener('abort', () => progress.interrupted());
    const summary = summarize(await runPlan({ ...prepared, signal, observers: [progress, failures] }));
    await writeDocument(join(summary.run_dir, 'summary.json'), summary);
    return summary;
  }).finally(() => progress.close());

  stderr.print(['']);
  if (flags.json) printJson(summary);
  else stdout.print(summaryView(summary, failures.view(prepared.plan.arms, stdout.colors), stdout.colors));
  return exitCodeOf(summary);
}

function exitCodeOf({ interrupted, arms }: Summary): number {
  if (interrupted) return EXIT.interrupted;
  if (arms.some((arm) => arm.counts.error > 0)) return EXIT.broken;
  return arms.some((arm) => arm.tasks.some((task) => task.verdict === 'failed')) ? EXIT.taskFailed : EXIT.ok;
}
