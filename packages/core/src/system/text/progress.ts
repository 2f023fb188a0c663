// How a run's progress is worded, in the terminal and in the viewer alike.
import { dollars, duration, grouped } from './figures.js';

/** Such as `12 of 40, 4 running, about 5m left`. */
export function progressInWords(run: {
  finished: number;
  planned: number;
  running: number;
  left_ms: number | null;
}): string {
  const { finished, planned, running, left_ms } = run;
  const unit = left_ms !== null && left_ms > 90_000 ? 60_000 : 1000;
  return [
    `${grouped(finished)} of ${grouped(planned)}`,
    ...(running > 0 ? [`${grouped(running)} running`] : []),
    ...(left_ms ? [`about ${duration(Math.ceil(left_ms / unit) * unit)} left`] : []),
  ].join(', ');
}

export function spentInWords({
  spent_usd,
  spent_complete,
}: {
  spent_usd: number | null;
  spent_complete: boolean;
}): string {
  return spent_usd === null ? 'unknown' : `${spent_complete ? '' : 'at least '}${dollars(spent_usd)}`;
}
