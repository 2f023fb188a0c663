import { percent } from '@bench/core/figures';

export const listed = (names: string[]): string => new Intl.ListFormat('en-GB').format(names);

export const percentOrDash = (rate: number | null | undefined): string =>
  rate === null || rate === undefined ? '–' : percent(rate);

export const range = (interval: [number, number] | null): string =>
  interval ? interval.map(percent).join(' to ') : '–';

export const score = (value: number | null): string => (value === null ? '–' : String(Number(value.toFixed(2))));

export const dateTime = (iso: string): string => `${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC`;

export const known = (value: number | null, format: (value: number) => string): string =>
  value === null ? 'unknown' : format(value);

export function spent(
  spend: { total: number | null; at_least: number | null },
  format: (value: number) => string,
): string {
  if (spend.total !== null) return format(spend.total);
  return spend.at_least === null ? 'unknown' : `at least ${format(spend.at_least)}`;
}
