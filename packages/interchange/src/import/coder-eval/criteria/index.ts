import { z } from '@bench/core/spi';
import { attempt, Untranslatable } from '../draft/draft.js';
import { commandExecuted, skillTriggered } from './calls.js';
import { runCommand } from './command.js';
import { classificationMatch, fileCheck, fileExists, fileMatchesRegex } from './files.js';
import { jsonCheck } from './json.js';
import { llmJudge } from './judge.js';
import type { Grading, Row, Rule } from './rule.js';

const RULES = new Map<string, Rule>([
  ['file_exists', fileExists],
  ['file_contains', fileCheck],
  ['file_check', fileCheck],
  ['file_matches_regex', fileMatchesRegex],
  ['classification_match', classificationMatch],
  ['json_check', jsonCheck],
  ['run_command', runCommand],
  ['command_executed', commandExecuted],
  [
    'command_not_executed',
    (given) => commandExecuted({ ...given, keys: { ...given.keys, min_count: 0, max_count: 0 } }),
  ],
  ['skill_triggered', skillTriggered],
  ['llm_judge', llmJudge],
]);

export const criterionSchema = z.looseObject({
  type: z.string(),
  description: z.string().optional(),
  enabled: z.boolean().default(true),
  weight: z.number().nonnegative().default(1),
  pass_threshold: z.number().min(0).max(1).optional(),
});

export type Criteria = readonly z.output<typeof criterionSchema>[];

export interface Evaluation {
  name: string;
  params: Record<string, unknown>;
  weight?: number;
  threshold?: number;
  required?: false;
}

/** Translates the criteria. Throws when no evaluator that can fail a trial is left. */
export function evaluationOf(criteria: Criteria, task: Grading & { row?: Row }): Evaluation[] {
  const { draft } = task;
  const reasons: string[] = [];
  const evaluation = criteria.flatMap(({ type, description, enabled, weight, pass_threshold, ...keys }, index) => {
    const at = `success_criteria[${index}]`;
    const least = pass_threshold ?? (type === 'llm_judge' ? 0.7 : 0.9);
    const leaveOut = (reason: string): void => {
      const message = `${at} (${type}) is left out: ${reason.replaceAll(`${at}.`, '')}`;
      reasons.push(message);
      draft[enabled && weight > 0 ? 'differs' : 'lost'](message);
    };
    const checks = attempt(() => {
      const translate = RULES.get(type);
      if (!enabled) throw new Untranslatable('it is not enabled');
      if (!translate) throw new Untranslatable('bench has no evaluator that means the same');
      return translate({ ...task, keys, at, threshold: least });
    }, leaveOut);
    return (checks ?? []).map(
      ({ name, params, threshold, share = 1 }): Evaluation => ({
        name,
        params,
        weight: weight * share === 1 ? undefined : weight * share,
        threshold: least === 0 ? 0 : threshold,
        required: weight === 0 ? false : undefined,
      }),
    );
  });
  if (!evaluation.some(({ required, threshold }) => required !== false && threshold !== 0)) {
    throw new Untranslatable(['nothing would be left to grade it', ...reasons].join('; '));
  }
  return evaluation;
}
