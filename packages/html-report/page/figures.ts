const LOCALE = 'en-US';

export const count = (value: number): string => value.toLocaleString(LOCALE, { maximumFractionDigits: 0 });

export const counted = (value: number, noun: string): string => `${count(value)} ${noun}${value === 1 ? '' : 's'}`;

export const listed = (names: string[]): string => new Intl.ListFormat('en-GB').format(names);

/** Only all is 100%, and only none is 0%. */
export function percent(rate: number | null | undefined): string {
  if (rate === null || rate === undefined) return '–';
  const whole = Math.round(rate * 100);
  if (whole === 100 && rate < 1) return '>99%';
  return whole === 0 && rate > 0 ? '<1%' : `${whole}%`;
}

export const range = (interval: [number, number] | null): string =>
  interval ? interval.map(percent).join(' to ') : '–';

export const score = (value: number | null): string => (value === null ? '–' : String(Number(value.toFixed(2))));

export function dollars(value: number): string {
  const digits = value === 0 || value >= 0.1 ? {} : { maximumSignificantDigits: 2 };
  return value.toLocaleString(LOCALE, { style: 'currency', currency: 'USD', ...digits });
}

export function duration(ms: number): string {
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  return ms < 3_600_000 ? `${(ms / 60_000).toFixed(1)} min` : `${(ms / 3_600_000).toFixed(1)} h`;
}

export const moment = (iso: string): string => `${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC`;

export const known = (value: number | null, format: (value: number) => string): string =>
  value === null ? 'unknown' : format(value);

export function spent(
  spend: { total: number | null; at_least: number | null },
  format: (value: number) => string,
): string {
  if (spend.total !== null) return format(spend.total);
  return spend.at_least === null ? 'unknown' : `at least ${format(spend.at_least)}`;
}
