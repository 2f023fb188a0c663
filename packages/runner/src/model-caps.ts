import { type Plan, type ResolvedTask, withHops } from '@bench/core/plan';
import { BenchError, suggest } from '@bench/core/system';
import pLimit from 'p-limit';

/** The most trials at a time, by model. */
export type ModelCaps = ReadonlyMap<string, number>;

function modelsOf(tasks: readonly ResolvedTask[]): string[] {
  return withHops(tasks).flatMap(({ agent }) => agent.model ?? []);
}

/** Harnesses differ in whether a model's name begins with its provider, and a cap without one covers both. */
function covers(name: string, model: string): boolean {
  return model === name || model.endsWith(`/${name}`);
}

/** @throws BenchError for a cap on a model that no task uses */
export function checkModelCaps(plan: Plan, caps: ModelCaps): void {
  const models = [...new Set(modelsOf(plan.tasks))];
  for (const name of caps.keys()) {
    if (models.some((model) => covers(name, model))) continue;
    const fix = models.length > 0 ? suggest(name, models) : 'give the model with --model';
    throw new BenchError(`--model-concurrency names ${name}, which no task uses: ${fix}`);
  }
}

/** How many of these tasks' trials the caps let run at a time. */
export function roomUnder(caps: ModelCaps, tasks: readonly ResolvedTask[]): number {
  const tightest = ({ agent: { model } }: ResolvedTask): string | undefined =>
    [...caps].filter(([name]) => model && covers(name, model)).sort(([, a], [, b]) => a - b)[0]?.[0];
  const rooms = [...new Set(tasks.map(tightest))].map((name) => (name && caps.get(name)) || Number.POSITIVE_INFINITY);
  return rooms.reduce((total, room) => total + room, 0);
}

/** Makes work wait for room under the cap of each model that its task may call, repairs included. */
export function modelGate(caps: ModelCaps = new Map()) {
  const limits = [...caps].map(([name, size]) => ({ name, limit: pLimit(size) }));
  return <Result>(task: ResolvedTask, work: () => Promise<Result>): Promise<Result> => {
    // Caps are always acquired in the same order, so that two trials cannot deadlock.
    const needed = limits.filter(({ name }) => modelsOf([task]).some((model) => covers(name, model)));
    const run = needed.reduce((inner, cap) => () => cap.limit(inner), work);
    return run();
  };
}
