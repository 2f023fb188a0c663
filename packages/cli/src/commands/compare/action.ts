import { resolve } from 'node:path';
import { counted, someOf } from '@bench/core/figures';
import { type Comparison, type ComparisonSide, compare } from '@bench/report';
import { openProject } from '../../project/project.js';
import { EXIT } from '../../terminal/exit-codes.js';
import { printJson, stdout, warn } from '../../terminal/output.js';
import type { CompareFlags } from './flags.js';
import { readSides } from './sides.js';
import { comparisonView } from './view.js';

export function action(a: string, b: string, flags: CompareFlags): number {
  const resultsDir = flags.resultsDir ? resolve(flags.resultsDir) : openProject().settings.results_dir;
  const [baseline, candidate] = readSides(a, b, { resultsDir, run: flags.run });
  const comparison = compare(baseline, candidate);

  if (flags.json) printJson(comparison);
  else stdout.print(comparisonView(comparison, stdout.colors));

  if (comparison.verdict === 'incomparable') return EXIT.broken;
  return flags.failOnRegression ? gate(comparison, candidate) : EXIT.ok;
}

/** The exit code for `--fail-on-regression`. It is not 0 when missing trials could hide a regression. */
function gate({ a, b, verdict, could_be_worse }: Comparison, { summary, arm }: ComparisonSide): number {
  if (verdict === 'worse') return EXIT.taskFailed;
  const planned = new Set(summary.arms.find(({ id }) => id === arm)?.tasks.map(({ id }) => id));
  const unmeasured = a.unshared_tasks.filter((id) => planned.has(id));
  if (unmeasured.length === 0 && !could_be_worse) return EXIT.ok;
  const reason =
    unmeasured.length > 0
      ? `the candidate has no graded trial of ${someOf(unmeasured)}`
      : `it depends on the ${counted(a.ungraded_trials + b.ungraded_trials, 'trial')} without a verdict`;
  warn(`A regression cannot be ruled out: ${reason}.`);
  return EXIT.broken;
}
