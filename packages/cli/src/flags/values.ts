import { InvalidArgumentError } from 'commander';

// An empty value is nearly always a shell variable that was not set.
export function text(value: string): string {
  if (value === '') throw new InvalidArgumentError('It must not be empty.');
  return value;
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, text(value)];
}

export function positiveNumber(value: string): number {
  const number = Number(value);
  if (!Number.isFinite(number) || number <= 0) throw new InvalidArgumentError('Write a number above 0.');
  return number;
}

export function count(value: string): number {
  const number = Number(value);
  if (!Number.isSafeInteger(number) || number < 1) throw new InvalidArgumentError('Write a whole number, 1 or more.');
  return number;
}

export function retryCount(value: string): number {
  if (!/^(\d|10)$/.test(value)) throw new InvalidArgumentError('Write a whole number from 0 to 10.');
  return Number(value);
}

export function port(value: string): number {
  if (count(value) > 65_535) throw new InvalidArgumentError('Write a port, from 1 to 65535.');
  return count(value);
}

export function shard(value: string): string {
  const [, index, total] = (/^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(value) ?? []).map(Number);
  if (!index || !total || index > total) throw new InvalidArgumentError('Write I/N, with I from 1 to N, as in 2/4.');
  return `${index}/${total}`;
}

export function percentage(value: string): number {
  if (!/^\d+(\.\d+)? ?%?$/.test(value)) throw new InvalidArgumentError('Write a percentage, such as 20.');
  return Number.parseFloat(value);
}

export function seed(value: string): number {
  if (!/^\d{1,15}$/.test(value)) throw new InvalidArgumentError('Write a whole number, 0 or more.');
  return Number(value);
}
