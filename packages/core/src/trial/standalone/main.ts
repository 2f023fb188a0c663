// Grades a workspace outside bench by the grading.json beside this file, and writes 1 or 0 to the reward file.
// If an evaluator throws, the program ends without writing a reward.
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { builtInEvaluators } from '../../builtin/evaluator-list.js';
import { meetsThreshold, passes } from '../../stages/grade/score.js';
import { withoutCiCommands } from '../../system/text/ci-commands.js';
import { standaloneContext } from './context.js';
import { sheetSchema } from './sheet.js';

const [, , rewardFile = 'reward.txt'] = process.argv;
const dir = dirname(fileURLToPath(import.meta.url));
const sheet = sheetSchema.parse(JSON.parse(readFileSync(join(dir, 'grading.json'), 'utf8')));
const { context, close } = await standaloneContext(sheet, dir, mkdtempSync(join(tmpdir(), 'grading-')));

const entries = sheet.evaluation.map((entry) => {
  const evaluator = builtInEvaluators.find(({ name }) => name === entry.name);
  if (!evaluator) throw new Error(`"${entry.name}" is not a built-in evaluator`);
  return { ...entry, evaluator };
});
// As in a trial, read-only evaluators go first.
entries.sort((one, other) => Number(!one.evaluator.readOnly) - Number(!other.evaluator.readOnly));

try {
  const verdicts = [];
  for (const { evaluator, params, threshold, ...entry } of entries) {
    const verdict = await evaluator.evaluate(context, evaluator.params.parse(params));
    const score = verdict.score ?? Number(verdict.passed);
    const passed = meetsThreshold({ passed: verdict.passed, score }, threshold);
    process.stdout.write(
      withoutCiCommands(`${entry.name} ${passed ? 'passed' : 'failed'}: ${verdict.details}\n`, 'text'),
    );
    verdicts.push({ ...entry, passed, score });
  }
  writeFileSync(rewardFile, `${Number(passes(verdicts, sheet.pass_score))}\n`);
} finally {
  close();
}
