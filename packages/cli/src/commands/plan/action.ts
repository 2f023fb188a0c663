import { resolve } from 'node:path';
import { counted, dollars, someOf } from '@bench/core/figures';
import { unreadFiles } from '@bench/core/plan';
import { countTrials, outlinePlan, planResume } from '@bench/runner';
import type { RunFlags } from '../../flags/flags.js';
import { requestOf } from '../../runs/invocation.js';
import { prepareRun } from '../../runs/prepare.js';
import { runReportTarget } from '../../runs/report-target.js';
import { EXIT } from '../../terminal/exit-codes.js';
import { oneLine, shortPath } from '../../terminal/format.js';
import { paragraphs, printJson, stdout, warn } from '../../terminal/output.js';
import { planView } from '../../views/plan.js';

const FILES_NAMED = 6;

export async function action(paths: string[], flags: RunFlags): Promise<number> {
  runReportTarget(flags);
  const prepared = await prepareRun(requestOf(paths, flags));
  const { context, mock, concurrency, retries, budgetUsd, resultsDir } = prepared;
  const { resume, rerunChanged } = flags;
  const resumed = resume ? await planResume({ ...prepared, runDir: resolve(resume), rerunChanged }) : undefined;
  for (const warning of resumed?.warnings ?? []) warn(warning);
  const { plan } = resumed ?? prepared;
  const outline = outlinePlan(plan, context.redactor);
  const unread = unreadFiles(plan.tasks, context.registry);
  if (flags.json) {
    printJson({
      ...outline,
      total_trials: countTrials(plan),
      pending_trials: resumed?.survey.pending ?? countTrials(plan),
      unread_files: unread,
      mock,
      concurrency,
      retries,
      budget_usd: budgetUsd ?? null,
      results_dir: resultsDir,
      warnings: [...prepared.warnings, ...(resumed?.warnings ?? [])],
    });
  } else {
    stdout.print(
      paragraphs(
        planView(outline, stdout.colors),
        Object.entries(unread).map(([arm, paths]) =>
          stdout.colors.yellow(oneLine(`Arm ${arm} will not load ${someOf(paths, FILES_NAMED)}.`)),
        ),
        [
          ...(mock ? [stdout.colors.yellow('The model is scripted (--mock-llm): no real model would be called.')] : []),
          ...(context.replay
            ? [`The replies of run ${context.replay.runId} would be played, and no model called.`]
            : []),
          ...(resumed ? [`Resuming would run ${counted(resumed.survey.pending, 'trial')}.`] : []),
          ...(budgetUsd ? [`The run would halt once it has spent ${dollars(budgetUsd)}.`] : []),
          `No agent was started. A run would take ${concurrency} at a time and write to ${shortPath(resultsDir)}.`,
        ],
      ),
    );
  }
  return EXIT.ok;
}
