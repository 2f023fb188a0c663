import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { code } from '@bench/core/records';
import { BenchError } from '@bench/core/system';
import { readSide } from '@bench/report';
import { costResult, doubtInWords, type GatedComparison, gate, passRateResult } from '@bench/report/gate';
import { openProject } from '../../project/project.js';
import { armsOf, HISTORY } from '../../project/stored-results.js';
import { type BaselineReport, gateRun, readBaseline } from '../../runs/baseline.js';
import { isPrinted, runReportTarget } from '../../runs/report-target.js';
import { EXIT, exitCodeOfGates } from '../../terminal/exit-codes.js';
import { paragraphs, printJson, stdout, warn } from '../../terminal/output.js';
import { baselineInWords, comparisonView } from '../../views/comparison.js';
import type { CompareFlags } from './flags.js';
import { meansHistory, operandOf, readSides, type Scope } from './sides.js';

export async function action(a: string, b: string, flags: CompareFlags): Promise<number> {
  const { maxCostIncrease: percent, failOnRegression } = flags;
  const target = runReportTarget(flags);
  if (target && target.format !== 'markdown')
    throw new BenchError('A comparison is written as Markdown. For JSON, use --json.');
  const scope = {
    resultsDir: flags.resultsDir ? resolve(flags.resultsDir) : openProject().settings.results_dir,
    run: flags.run,
  };
  const baseline = meansHistory(a, scope) ? await againstHistory(b, scope, percent) : undefined;
  const comparisons = baseline?.comparisons ?? [
    gate(...readSides(a, b, scope), { maxCostIncrease: percent && percent / 100 }),
  ];

  if (flags.json) printJson(baseline ?? comparisons[0]);
  else if (!target || !isPrinted(target)) {
    const views = comparisons.map((comparison) => comparisonView(comparison, stdout.colors));
    stdout.print(paragraphs(baseline ? [baselineInWords(baseline)] : [], ...views));
  }
  if (target) await writeMarkdown(comparisons, baseline, target.file);

  if (comparisons.every(({ verdict }) => verdict === 'incomparable')) return EXIT.broken;
  const gated = failOnRegression ? comparisons : [];
  for (const doubt of gated.flatMap((comparison) => doubtInWords(comparison) ?? [])) warn(doubt);
  return exitCodeOfGates([...gated.map(passRateResult), ...comparisons.map(costResult)]);
}

/** What `run --baseline history` ends with. */
async function againstHistory(word: string, scope: Scope, percent: number | undefined): Promise<BaselineReport> {
  const operand = operandOf(word, scope);
  const { run, runDir, arm } = operand;
  const candidate = { ...run, arms: arm ? [arm] : armsOf(operand), tasks: run.tasks.map(({ id }) => id) };
  const baseline = await readBaseline(HISTORY, candidate, { ...scope, historyDir: openProject().settings.history.dir });
  return gateRun(baseline, readSide(runDir, run), percent);
}

async function writeMarkdown(
  comparisons: GatedComparison[],
  baseline: BaselineReport | undefined,
  file?: string,
): Promise<void> {
  const [{ formatComparisons }, { save }] = [
    await import('@bench/report/formats'),
    await import('../../runs/write-report.js'),
  ];
  const text = await formatComparisons(comparisons, baseline && [baselineInWords(baseline, code)]);
  if (file) await save(file, (path) => writeFile(path, `${text}\n`));
  else stdout.print([text]);
}
