import type { Outcome, TrialResult } from '@bench/core/internal';
import type { Colors } from '../terminal/output.js';
import { oneLine } from '../terminal/text.js';

const REASON_WIDTH = 200;
const HUES = { passed: 'green', failed: 'red', timeout: 'red', error: 'yellow', cancelled: 'dim' } as const;

export function paintOutcome(outcome: Outcome, colors: Colors, text: string = outcome): string {
  return colors[HUES[outcome]](text);
}

/** Why a trial did not pass, on one printable line. Empty for one that passed or was cancelled. */
export function reasonOf(result: TrialResult): string {
  return oneLine(causeOf(result), REASON_WIDTH);
}

function causeOf({ outcome, error, evaluations, score, pass_score, stop_reason }: TrialResult): string {
  if (outcome === 'passed' || outcome === 'cancelled') return '';
  if (error) return `${error.code}: ${error.message}`;
  if (outcome === 'timeout') return 'the agent was still working when its time ran out';
  const failed = evaluations.filter(({ passed }) => !passed);
  const described = (some: typeof failed) => some.map(({ name, details }) => `${name}: ${details.split('\n', 1)[0]}`);
  const decisive = failed.filter(({ required }) => required);
  if (decisive.length > 0) return described(decisive).join('; ');
  if (score === null || score >= pass_score) return `stopped by ${stop_reason}`;
  return [`score ${Number(score.toFixed(3))} is under pass_score ${pass_score}`, ...described(failed)].join('; ');
}
