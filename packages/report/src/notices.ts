// What every report of a run says of how its trials were chosen.
import { counted, duration } from '@bench/core/figures';
import { compare } from './comparison.js';
import type { Reused, Summary, UntilDecided } from './summary.js';
import { verdictInWords } from './verdict.js';

/** Such as `12 trials, 3d 4h to 9d old`. */
export function reusedInWords({ trials, age_ms }: Reused): string {
  const ages = new Set(age_ms.map((age) => duration(Math.max(Math.round(age / 1000), 1) * 1000)));
  return `${counted(trials, 'trial')}, ${[...ages].join(' to ')} old`;
}

export function earlyStopInWords(run: UntilDecided | undefined): string | false {
  return (
    run?.stopping === 'early' &&
    `The run stopped early, once it was decided. It had planned ${counted(run.planned_tasks, 'task')}, in the order of seed ${run.seed}.`
  );
}

/** @param name marks up an arm's id */
export function selectionInWords({ arms, until_decided }: Summary, name: (id: string) => string = String): string[] {
  const reused = arms.flatMap(({ id, reused }) =>
    reused ? `${arms.length > 1 ? `${name(id)} ` : ''}${reusedInWords(reused)}` : [],
  );
  const [stop, surplus] = [earlyStopInWords(until_decided), until_decided?.surplus_attempts];
  return [
    reused.length > 0 &&
      `Reused from earlier runs: ${reused.join('; ')}. Their cost is in the figures, and was not spent again.`,
    stop &&
      (surplus ? `${stop} No figure holds the ${counted(surplus, 'trial')} that had begun on other tasks.` : stop),
  ].flatMap((notice) => notice || []);
}

/** For a report with no comparison of its own: that, and the answer that `--until-decided` was run for. */
export function noticesOf(summary: Summary, name: (id: string) => string = String): string[] {
  const [a, b] = summary.arms.map(({ id }) => ({ summary, arm: id }));
  const answer = summary.until_decided && !summary.running && a && b ? [verdictInWords(compare(a, b), name)] : [];
  return [...selectionInWords(summary, name), ...answer];
}
