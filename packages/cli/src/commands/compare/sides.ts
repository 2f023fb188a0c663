import { resolve } from 'node:path';
import { readRows } from '@bench/core/records';
import { BenchError, suggest } from '@bench/core/system';
import type { RunFolder } from '@bench/core/trial';
import { type ComparisonSide, summarize } from '@bench/report';
import { quote } from 'shlex';
import { isRunDir, openRun, openRuns } from '../../project/stored-results.js';
import { shortPath } from '../../terminal/format.js';

/** Where the operands of `compare` are looked up. */
interface Scope {
  resultsDir: string;
  /** The run that a bare arm belongs to; unset, the latest. */
  run?: string;
}

interface Operand extends RunFolder {
  arm?: string;
}

/** Reads two operands, each `ARM`, `RUN` or `RUN:ARM`, from the trials as they stand now. */
export function readSides(a: string, b: string, scope: Scope): [ComparisonSide, ComparisonSide] {
  const [first, second] = [operandOf(a, scope), operandOf(b, scope)];
  const [firstArm, secondArm] = [armOf(first, second), armOf(second, first)];
  const baseline = read(first);
  const sameRun = first.runDir === second.runDir;
  if (sameRun && firstArm === secondArm) {
    throw new BenchError(
      `Both sides are the arm "${firstArm}" of ${shortPath(first.runDir)}. Name two arms or two runs.`,
    );
  }
  return [
    { ...baseline, arm: firstArm },
    { ...(sameRun ? baseline : read(second)), arm: secondArm },
  ];
}

function read({ run, runDir }: RunFolder): Omit<ComparisonSide, 'arm'> {
  const { fingerprints, ...stored } = readRows(runDir, run);
  return { summary: summarize({ run, runDir, ...stored }), fingerprints };
}

const armsOf = ({ run }: RunFolder): string[] => run.arms.map(({ id }) => id);

function operandOf(word: string, scope: Scope): Operand {
  const named = findRun(word, scope);
  if (/[/:]/.test(word)) {
    if (named) return named;
    const [, run = word, arm] = /^(.+):([^/:]*)$/.exec(word) ?? [];
    return withArm(requireRun(run, scope), arm);
  }
  const home = scope.run ? requireRun(scope.run, scope) : openRuns(scope.resultsDir)[0];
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

function findRun(word: string, { resultsDir }: Scope): RunFolder | undefined {
  const runDir = [resolve(word), resolve(resultsDir, word)].find(isRunDir);
  return runDir ? { runDir, run: openRun(runDir) } : openRuns(resolve(word))[0];
}

function requireRun(word: string, scope: Scope): RunFolder {
  const found = findRun(word, scope);
  if (found) return found;
  throw new BenchError(`${word} is not a run's folder, a folder of runs, or the id of a run in ${scope.resultsDir}.`);
}

function withArm(stored: RunFolder, arm: string | undefined): Operand {
  if (arm === undefined || armsOf(stored).includes(arm)) return { ...stored, arm };
  throw new BenchError(`The run ${shortPath(stored.runDir)} has no arm "${arm}": ${suggest(arm, armsOf(stored))}`);
}

function statedArm(operand: Operand): string | undefined {
  return operand.arm ?? (operand.run.arms.length === 1 ? armsOf(operand)[0] : undefined);
}

/** For a run with several arms and none named, the arm is the one that the other side uses. */
function armOf(operand: Operand, other: Operand): string {
  const arms = armsOf(operand);
  const arm = statedArm(operand) ?? statedArm(other);
  if (arm !== undefined && arms.includes(arm)) return arm;
  const path = shortPath(operand.runDir);
  throw new BenchError(
    `The run ${path} has the arms ${arms.join(', ')}. Name one, as in ${quote(`${path}:${arms[0]}`)}`,
  );
}
