import type { ResolvedTask } from '@bench/core/plan';
import { type Host, type ObservedTests, observeTests } from '@bench/core/trial';
import type { Drop } from './drops.js';

const ROUNDS = 3;
/** The `command` evaluator's own limit. */
export const DEFAULT_TIMEOUT_SECONDS = 600;
/** A run may take this many times as long as the first one did, and at least a minute. */
const SLACK = 5;

export interface TestLists {
  fail_to_pass: string[];
  pass_to_pass: string[];
  /** The tests that had different results on the same files. */
  flaky: string[];
  /** How long a run should be given. */
  timeoutSeconds: number;
}

/**
 * Runs the tests three times with the fix and three times without it, and stops as soon as no task can come of it.
 * @param knownFlaky were flaky at another commit, and are left out even if they look steady at this one
 */
export async function verify(
  host: Host,
  task: ResolvedTask,
  { knownFlaky, signal }: { knownFlaky: ReadonlySet<string>; signal: AbortSignal },
): Promise<TestLists | (Drop & Pick<Partial<TestLists>, 'flaky'>)> {
  const first = await observeTests(host, task, { side: 'solution', timeoutSeconds: DEFAULT_TIMEOUT_SECONDS, signal });
  if (first.timedOut) return { reason: 'too_slow', detail: first.failure };
  if (first.ids.length === 0) {
    return { reason: 'no_results', detail: first.failure ?? 'the command started no test runner that bench knows' };
  }
  const timeoutSeconds = Math.ceil(Math.max(60, first.seconds * SLACK));
  const observe = (side: 'solution' | 'untouched' | 'given') =>
    observeTests(host, task, { side, timeoutSeconds, signal });
  const [fixed, unfixed] = [[first], [await observe('untouched')]];
  const all = (runs: readonly ObservedTests[], id: string, passes: boolean): boolean =>
    runs.every((run) => run.passes(id) === passes);

  for (;;) {
    const slow = [...fixed, ...unfixed].find(({ timedOut }) => timedOut);
    if (slow) return { reason: 'too_slow', detail: slow.failure };
    const unsteady = first.ids.filter((id) =>
      [fixed, unfixed].some((runs) => !all(runs, id, true) && !all(runs, id, false)),
    );
    // One that has no result was cut short by another test, or has another id in each run.
    const flaky = unsteady.filter(
      (id) => fixed.every((run) => run.ran(id)) && new Set(unfixed.map((run) => run.ran(id))).size === 1,
    );
    const passing = first.ids.filter((id) => all(fixed, id, true));
    const mended = passing.filter((id) => all(unfixed, id, false));
    const fail_to_pass = mended.filter((id) => !knownFlaky.has(id));
    if (fail_to_pass.length === 0) {
      if (unsteady.length + mended.length > 0) return { reason: 'flaky', flaky };
      return first.failure ? { reason: 'fix_fails', detail: first.failure } : { reason: 'parent_passes' };
    }
    if (fixed.length === ROUNDS) {
      const steady = passing.filter((id) => all(unfixed, id, true) && !knownFlaky.has(id));
      const old = await unloadedOldTests(fail_to_pass, unfixed, () => observe('given'));
      return {
        fail_to_pass: fail_to_pass.filter((id) => !old.has(id)),
        pass_to_pass: [...steady, ...old],
        flaky,
        timeoutSeconds,
      };
    }
    fixed.push(await observe('solution'));
    unfixed.push(await observe('untouched'));
  }
}

/**
 * A new test that does not compile takes its whole package with it. The tests that passed before it came are still only
 * to be kept passing, or an empty function of the right name would get nearly the full score.
 */
async function unloadedOldTests(
  failing: readonly string[],
  unfixed: readonly ObservedTests[],
  observeGiven: () => Promise<ObservedTests>,
): Promise<Set<string>> {
  const unloaded = failing.filter((id) => !unfixed.some((run) => run.ran(id)));
  const old = unloaded.length > 0 ? unloaded.filter((await observeGiven()).passes) : [];
  return new Set(old.length < failing.length ? old : []);
}
