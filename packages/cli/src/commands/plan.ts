import { countTrials, outlinePlan } from '@bench/runner';
import { EXIT } from '../exit-codes.js';
import type { RunFlags } from '../flags.js';
import { prepareRun } from '../prepare.js';
import { shortPath } from '../terminal/format.js';
import { paragraphs, printJson, stdout } from '../terminal/output.js';
import { planView } from '../views/plan.js';

export async function action(paths: string[], flags: RunFlags): Promise<number> {
  const { plan, host, mock, concurrency, resultsDir, warnings } = await prepareRun(paths, flags);
  const outline = outlinePlan(plan, host.redactor);
  if (flags.json) {
    printJson({ ...outline, total_trials: countTrials(plan), mock, concurrency, results_dir: resultsDir, warnings });
  } else {
    stdout.print(
      paragraphs(planView(outline, stdout.colors), [
        ...(mock ? [stdout.colors.yellow('The model is scripted (--mock-llm): no real model would be called.')] : []),
        `No agent was started. A run would take ${concurrency} at a time and write to ${shortPath(resultsDir)}.`,
      ]),
    );
  }
  return EXIT.ok;
}
