import type { Evaluation } from '../../spec/stored/result.js';

/** Weights such as 0.1 do not add up exactly. */
const TOLERANCE = 1e-9;

type Scored = Pick<Evaluation, 'passed' | 'score' | 'weight' | 'required'>;

/** A threshold takes the place of the evaluator's own verdict. */
export function meetsThreshold(
  { passed, score }: Pick<Scored, 'passed' | 'score'>,
  threshold: number | undefined,
): boolean {
  return threshold === undefined ? passed : score >= threshold - TOLERANCE;
}

export function passes(evaluations: readonly Scored[], passScore: number): boolean {
  const requiredPass = evaluations.every(({ passed, required }) => passed || !required);
  return requiredPass && weightedScore(evaluations) >= passScore - TOLERANCE;
}

/** With no weight anywhere, all count alike. */
export function weightedScore(evaluations: readonly Scored[]): number {
  const weighted = evaluations.some(({ weight }) => weight > 0);
  let sum = 0;
  let total = 0;
  for (const evaluation of evaluations) {
    const weight = weighted ? evaluation.weight : 1;
    sum += weight * evaluation.score;
    total += weight;
  }
  return sum / total;
}
