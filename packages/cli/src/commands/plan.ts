import { countTrials, outlinePlan } from '@bench/runner';
import { EXIT } from '../exit-codes.js';
import type { RunFlags } from '../flags.js';
import { requestHere } from '../invocation.js';
import { prepareRun } from '../prepare.js';
import { dollars, shortPath } from '../terminal/format.js';
import { paragraphs, printJson, stdout } from '../terminal/output.js';
import { planView } from '../views/plan.js';

export async function action(paths: string[], flags: RunFlags): Promise<number> {
  const { plan, host, mock, concurrency, retries, budgetUsd, resultsDir, warnings } = await prepareRun(
    requestHere(paths, flags),
  );
  const outline = outlinePlan(plan, host.redactor);
  if (flags.json) {
    printJson({
      ...outline,
      total_trials: countTrials(plan),
      mock,
      concurrency,
      retries,
      budget_usd: budgetUsd ?? null,
      results_dir: resultsDir,
      warnings,
    });
  } else {
    stdout.print(
      paragraphs(planView(outline, stdout.colors), [
        ...(mock ? [stdout.colors.yellow('The model is scripted (--mock-llm): no real model would be called.')] : []),
        ...(budgetUsd ? [`The run would halt once it has spent ${dollars(budgetUsd)}.`] : []),
        `No agent was started. A run would take ${concurrency} at a time and write to ${shortPath(resultsDir)}.`,
      ]),
    );
  }
  return EXIT.ok;
}
