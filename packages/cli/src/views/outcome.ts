import { type Judged, judged, type Standing, standingOf, type TrialResult } from '@bench/core/internal';
import type { Colors } from '../terminal/output.js';
import { oneLine } from '../terminal/text.js';

const REASON_WIDTH = 200;
const HUES = {
  passed: 'green',
  failed: 'red',
  contaminated: 'magenta',
  timeout: 'red',
  invalid: 'yellow',
  error: 'yellow',
  cancelled: 'dim',
} as const;

const STOPS: Partial<Record<TrialResult['stop_reason'], string>> = {
  max_turns: 'stopped at its limit of turns',
  max_tool_calls: 'stopped at its limit of tool calls',
  max_tokens: 'stopped at its limit of tokens',
  max_usd: 'stopped at its limit of cost',
  stop_early: 'stopped early by its evaluators',
};

export function paintOutcome(outcome: Standing, colors: Colors, text: string = outcome): string {
  return colors[HUES[outcome]](text);
}

/** Why a trial did not pass, on one printable line. Empty for one that passed or was cancelled. */
export function reasonOf(result: TrialResult, row: Judged = judged(result, null)): string {
  const standing = standingOf(row);
  if (standing === 'passed') return '';
  if (row.audit && standing !== standingOf({ ...row, audit: null })) return 'by a manual audit';
  if (standing === 'contaminated') return oneLine(result.policy.reason, REASON_WIDTH);
  const cause = causeOf(result);
  const limit = cause && STOPS[result.stop_reason];
  return oneLine(limit ? `${limit}; ${cause}` : cause, REASON_WIDTH);
}

function causeOf({ outcome, error, evaluations, score, pass_score }: TrialResult): string {
  if (outcome === 'passed' || outcome === 'cancelled') return '';
  if (error) return `${error.code}: ${error.message}`;
  if (outcome === 'timeout') return 'the agent was still working when its time ran out';
  const failed = evaluations.filter(({ passed }) => !passed);
  const described = (some: typeof failed) => some.map(({ name, details }) => `${name}: ${details.split('\n', 1)[0]}`);
  const decisive = failed.filter(({ required }) => required);
  if (decisive.length > 0) return described(decisive).join('; ');
  if (score === null || score >= pass_score) return 'no evaluator decided it';
  return [`score ${Number(score.toFixed(3))} is under pass_score ${pass_score}`, ...described(failed)].join('; ');
}
