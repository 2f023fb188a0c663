import { resolve } from 'node:path';
import { counted, dollars, grouped, someOf } from '@bench/core/figures';
import { unreadFiles } from '@bench/core/plan';
import { countTrials, findReusable, labelOf, outlinePlan, planResume } from '@bench/runner';
import type { RunFlags } from '../../flags/flags.js';
import { requestOf } from '../../runs/invocation.js';
import { prepareRun } from '../../runs/prepare.js';
import { runReportTarget } from '../../runs/report-target.js';
import { prepareSavings } from '../../runs/savings.js';
import { EXIT } from '../../terminal/exit-codes.js';
import { oneLine, shortPath } from '../../terminal/format.js';
import { paragraphs, printJson, stdout, warn } from '../../terminal/output.js';
import { baselineInWords } from '../../views/comparison.js';
import { planView } from '../../views/plan.js';
import { estimateOf } from './estimate.js';
import { estimateView } from './estimate-view.js';

const FILES_NAMED = 6;

export async function action(paths: string[], flags: RunFlags): Promise<number> {
  runReportTarget(flags);
  const request = requestOf(paths, flags);
  const prepared = await prepareRun(request);
  const { context, mock, concurrency, retries, budgetUsd, resultsDir } = prepared;
  const { resume, rerunChanged } = flags;
  const resumed = resume ? await planResume({ ...prepared, runDir: resolve(resume), rerunChanged }) : undefined;
  for (const warning of resumed?.warnings ?? []) warn(warning);
  const { plan } = resumed ?? prepared;
  const { baseline, reuse, seed } = await prepareSavings(request, prepared, resume && resolve(resume));
  const kept = resumed?.survey.kept ?? new Map<string, string>();
  const reusable = reuse ? await findReusable(plan, context, reuse, kept) : [];
  const done = new Set([...kept.keys(), ...reusable.map(({ trial }) => labelOf(trial))]);
  const pending = countTrials(plan) - done.size;
  // A replay calls no model, and is as quick as its harness.
  const estimate = context.replay ? null : await estimateOf(prepared, plan, done);
  const outline = outlinePlan(plan, context.redactor);
  const unread = unreadFiles(plan.tasks, context.registry);
  if (flags.json) {
    printJson({
      ...outline,
      total_trials: countTrials(plan),
      pending_trials: pending,
      reused_trials: reusable.length,
      estimate,
      baseline: baseline ? { name: baseline.name, uncovered: baseline.uncovered } : null,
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
        estimate
          ? estimateView(
              estimate,
              outline.tasks.map(({ id }) => id),
              stdout.colors,
            )
          : [],
        [
          ...(mock ? [stdout.colors.yellow('The model is scripted (--mock-llm): no real model would be called.')] : []),
          ...(context.replay
            ? [`The replies of run ${context.replay.runId} would be played, and no model called.`]
            : []),
          ...(baseline ? [oneLine(baselineInWords(baseline))] : []),
          ...(reuse ? [`${counted(reusable.length, 'trial')} would be reused, and ${grouped(pending)} run.`] : []),
          ...(resumed ? [`Resuming would run ${counted(pending, 'trial')}.`] : []),
          ...(seed === undefined ? [] : ['The run would stop once it is decided, so it may take less.']),
          ...(budgetUsd ? [`The run would halt once it has spent ${dollars(budgetUsd)}.`] : []),
          `No agent was started. A run would take ${concurrency} at a time and write to ${shortPath(resultsDir)}.`,
        ],
      ),
    );
  }
  return EXIT.ok;
}
