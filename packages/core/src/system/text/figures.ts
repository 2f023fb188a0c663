// How figures are printed. The terminal, the reports and the page all use these, so they round alike.
import prettyMilliseconds from 'pretty-ms';

/** A whole number with commas between the thousands. Intl is avoided because its locale data is slow to load. */
export function grouped(number: number): string {
  return String(Math.round(number)).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** Such as `1 trial` or `1,200 trials`. */
export function counted(number: number, noun: string): string {
  return `${grouped(number)} ${noun}${number === 1 ? '' : 's'}`;
}

/** Never rounds to 0% or 100% a rate that is neither. */
export function percent(rate: number): string {
  const shown = rate === 0 || rate === 1 ? rate : Math.min(Math.max(rate, 0.001), 0.999);
  return `${(100 * shown).toFixed(1)}%`;
}

export function dollars(amount: number): string {
  if (amount > 0 && amount < 0.0001) return `$${amount.toExponential(1)}`;
  return `$${amount.toFixed(amount > 0 && amount < 1 ? 4 : 2)}`;
}

/** Such as `250ms`, `4.2s`, `3m 7s` or `1h 5m`. */
export function duration(milliseconds: number): string {
  return prettyMilliseconds(milliseconds, { unitCount: 2, secondsDecimalDigits: milliseconds < 60_000 ? 1 : 0 });
}

/** The first items, followed by one such as `and 7 more` if there are others. */
export function firstFew(items: readonly string[], shown: number): string[] {
  return items.length > shown ? [...items.slice(0, shown), `and ${grouped(items.length - shown)} more`] : [...items];
}

/** The first few names, and how many more there are. */
export function someOf(names: readonly string[], shown = 3): string {
  const rest = names.length - shown;
  return `${names.slice(0, shown).join(', ')}${rest > 0 ? ` and ${grouped(rest)} more` : ''}`;
}
