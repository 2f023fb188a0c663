// What a run is held against: a stored run, or the history.
import { someOf } from '@bench/core/figures';
import type { RunRecord } from '@bench/core/records';
import { BenchError } from '@bench/core/system';
import { type ComparisonSide, readSide } from '@bench/report';
import { type GatedComparison, gate } from '@bench/report/gate';
import { readCommittedHistory, readHistory, sideOfHistory } from '@bench/report/history';
import { armsOf, HISTORY, type RunScope, runOperand } from '../project/stored-results.js';
import { shortPath } from '../terminal/format.js';
import { keepNames } from '../terminal/output.js';

/** The run that is to be judged. It has no start until it has begun. */
export type Candidate = Pick<RunRecord, 'mock'> & {
  started_at?: string;
  arms: string[];
  tasks: string[];
};

export interface Baseline {
  /** Such as `the committed history`. */
  name: string;
  /** By the candidate's arm. An arm that the baseline lacks is absent. */
  sides: Map<string, ComparisonSide>;
  /** The candidate's `TASK/ARM` of which the baseline has no graded trial. */
  uncovered: string[];
}

export interface BaselineReport extends Omit<Baseline, 'sides'> {
  comparisons: GatedComparison[];
}

/** @throws BenchError when there would be nothing to compare */
export async function readBaseline(
  word: string,
  candidate: Candidate,
  scope: RunScope & { historyDir: string },
): Promise<Baseline> {
  const { name, sideFor } =
    word === HISTORY ? await fromHistory(candidate, scope.historyDir) : fromRun(word, candidate, scope);
  const sides = new Map<string, ComparisonSide>();
  const uncovered: string[] = [];
  for (const arm of candidate.arms) {
    const side = sideFor(arm);
    const lacking = candidate.tasks.filter((id) => !side?.facts?.has(`${id}/${side.arm}`));
    if (side && lacking.length < candidate.tasks.length) sides.set(arm, side);
    for (const id of lacking) uncovered.push(`${id}/${arm}`);
  }
  if (sides.size > 0) return { name, sides, uncovered };
  const fix =
    word === HISTORY
      ? `Run once without --baseline, and commit ${shortPath(scope.historyDir)}.`
      : 'Name another run, or RUN:ARM.';
  throw new BenchError(
    `There is no baseline: ${name} has no graded ${candidate.mock ? 'scripted ' : ''}trial of ${someOf(uncovered)}. ${fix}`,
  );
}

/** The arms share the risk of a false alarm. */
export function gateRun(
  { name, sides, uncovered }: Baseline,
  candidate: Omit<ComparisonSide, 'arm'>,
  maxCostPercent: number | undefined,
): BaselineReport {
  const options = { among: sides.size, maxCostIncrease: maxCostPercent && maxCostPercent / 100 };
  return { name, uncovered, comparisons: [...sides].map(([arm, side]) => gate(side, { ...candidate, arm }, options)) };
}

interface Source {
  name: string;
  sideFor(arm: string): ComparisonSide | undefined;
}

const isBefore = ({ started_at }: Candidate, time: string): boolean =>
  !started_at || Date.parse(time) < Date.parse(started_at);

/** What is committed comes first, or a run that has just failed would be the baseline of the next. */
async function fromHistory(candidate: Candidate, dir: string): Promise<Source> {
  const committed = await readCommittedHistory(dir);
  const isCommitted = committed.faults.length > 0 || committed.entries.some(({ mock }) => mock === candidate.mock);
  const { entries, faults } = isCommitted ? committed : readHistory(dir);
  if (faults.length > 0)
    throw new BenchError(`The history cannot be a baseline until it is mended:\n${faults.join('\n')}`);
  const tasks = new Set(candidate.tasks);
  const earlier = entries.filter(
    ({ mock, task_id, time }) => mock === candidate.mock && tasks.has(task_id) && isBefore(candidate, time),
  );
  keepNames(earlier.map(({ run_id }) => run_id));
  return {
    name: isCommitted ? 'the committed history' : 'the history',
    sideFor: (arm) =>
      sideOfHistory(
        earlier.filter((entry) => entry.arm === arm),
        arm,
        dir,
      ),
  };
}

/** Arms are matched by id. If none matches and the run has one arm, or one is named, every arm is held against that. */
function fromRun(word: string, candidate: Candidate, scope: RunScope): Source {
  const fits = ({ mock, started_at }: RunRecord): boolean => mock === candidate.mock && isBefore(candidate, started_at);
  const stored = runOperand(word, { ...scope, fits });
  const { run, runDir } = stored;
  if (run.replay_of || run.mock !== candidate.mock) {
    const kind = run.replay_of ? 'is a replay' : run.mock ? 'used the scripted model' : 'used a real model';
    throw new BenchError(`Run ${run.run_id} ${kind}, so it cannot be the baseline of this one.`);
  }
  const arms = armsOf(stored);
  const only =
    stored.arm ?? (arms.length === 1 && !candidate.arms.some((arm) => arms.includes(arm)) ? arms[0] : undefined);
  const side = readSide(runDir, run);
  return { name: `run ${run.run_id}`, sideFor: (arm) => ({ ...side, arm: only ?? arm }) };
}
