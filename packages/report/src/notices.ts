// What every report of a run says of how its trials were chosen.
import { counted, duration, grouped } from '@bench/core/figures';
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
export function noticesOf(summary: Summary, name: (id: string) => string = String): string[] {
  const { arms, until_decided } = summary;
  const reused = arms.flatMap(({ id, reused }) =>
    reused ? `${arms.length > 1 ? `${name(id)} ` : ''}${reusedInWords(reused)}` : [],
  );
  const [a, b] = arms.map(({ id }) => ({ summary, arm: id }));
  const surplus = until_decided?.surplus_attempts;
  return [
    reused.length > 0 &&
      `Reused from earlier runs: ${reused.join('; ')}. Their cost is in the figures, and was not spent again.`,
    earlyStopInWords(until_decided),
    surplus && `Trials that were under way on other tasks, and are in no figure: ${grouped(surplus)}.`,
    until_decided && !summary.running && a && b && verdictInWords(compare(a, b), name),
  ].flatMap((notice) => notice || []);
}
