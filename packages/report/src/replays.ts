import type { RunRecord } from '@bench/core/records';
import { BenchError } from '@bench/core/system';

/** A replay repeats another run's answers, so it is no further sample of the model, and no figure may mix the two. */
export function refuseReplayAmongOthers(runs: readonly Pick<RunRecord, 'run_id' | 'replay_of'>[]): void {
  const [replay, other] = [runs.find((run) => run.replay_of), runs.find((run) => !run.replay_of)];
  if (!replay || !other) return;
  throw new BenchError(
    `Run ${replay.run_id} is a replay and run ${other.run_id} is not. A replay says nothing new of a model, so keep the two apart.`,
  );
}
