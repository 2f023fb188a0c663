import { BenchError } from '@bench/core/system';
import { type ComparisonSide, readSide } from '@bench/report';
import { quote } from 'shlex';
import {
  armsOf,
  findRun,
  HISTORY,
  openRuns,
  type RunOperand,
  requireRun,
  runOperand,
  withArm,
} from '../../project/stored-results.js';
import { shortPath } from '../../terminal/format.js';

/** Where the operands of `compare` are looked up. */
export interface Scope {
  resultsDir: string;
  /** The run that a bare arm belongs to; unset, the latest. */
  run?: string;
}

/** Reads two operands, each `ARM`, `RUN` or `RUN:ARM`, from the trials as they stand now. */
export function readSides(a: string, b: string, scope: Scope): [ComparisonSide, ComparisonSide] {
  const [first, second] = [operandOf(a, scope), operandOf(b, scope)];
  const [firstArm, secondArm] = [armOf(first, second), armOf(second, first)];
  const baseline = readSide(first.runDir, first.run);
  const sameRun = first.runDir === second.runDir;
  if (sameRun && firstArm === secondArm) {
    throw new BenchError(
      `Both sides are the arm "${firstArm}" of ${shortPath(first.runDir)}. Name two arms or two runs.`,
    );
  }
  return [
    { ...baseline, arm: firstArm },
    { ...(sameRun ? baseline : readSide(second.runDir, second.run)), arm: secondArm },
  ];
}

function homeOf(scope: Scope): RunOperand | undefined {
  return scope.run ? requireRun(scope.run, scope) : openRuns(scope.resultsDir)[0];
}

/** A run or an arm of that name comes first. */
export function meansHistory(word: string, scope: Scope): boolean {
  if (word !== HISTORY || findRun(word, scope)) return false;
  return !homeOf(scope)?.run.arms.some(({ id }) => id === word);
}

export function operandOf(word: string, scope: Scope): RunOperand {
  if (/[/:]/.test(word)) return runOperand(word, scope);
  const [named, home] = [findRun(word, scope), homeOf(scope)];
  if (!named) {
    if (home) return withArm(home, word);
    throw new BenchError(
      `"${word}" is not a run, and there is no stored run in ${scope.resultsDir} to have such an arm.`,
    );
  }
  if (!home || !armsOf(home).includes(word)) return named;
  if (scope.run) return withArm(home, word);
  const asArm = quote(`${shortPath(home.runDir)}:${word}`);
  throw new BenchError(`"${word}" is both a run and an arm. Write ./${word} for the run, or ${asArm} for the arm.`);
}

function statedArm(operand: RunOperand): string | undefined {
  return operand.arm ?? (operand.run.arms.length === 1 ? armsOf(operand)[0] : undefined);
}

/** For a run with several arms and none named, the arm is the one that the other side uses. */
function armOf(operand: RunOperand, other: RunOperand): string {
  const arms = armsOf(operand);
  const arm = statedArm(operand) ?? statedArm(other);
  if (arm !== undefined && arms.includes(arm)) return arm;
  const path = shortPath(operand.runDir);
  throw new BenchError(
    `The run ${path} has the arms ${arms.join(', ')}. Name one, as in ${quote(`${path}:${arms[0]}`)}`,
  );
}
