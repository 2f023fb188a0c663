// Turns samples into the printed tables.
import { markdownTable } from 'markdown-table';
import type { Figure, Limit, Sizes, Target } from './targets.js';

/** Seconds, seconds of user and system time, and MiB. */
export interface Sample {
  wall: number;
  cpu: number;
  memory: number;
}

/** By contestant. `cases` is how many cases or trials one sample holds. */
export type Measured = Map<string, { cases: number; samples: Sample[] }>;

function median(samples: Sample[], quantity: keyof Sample): number {
  const sorted = samples.map((sample) => sample[quantity]).sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

function figureOf({ of, less }: Figure, quantity: keyof Sample, measured: Measured): number {
  const [whole, part] = [measured.get(of), less === undefined ? undefined : measured.get(less)];
  if (!whole || (less !== undefined && !part)) throw new Error(`${whole ? less : of} was not measured`);
  if (!part) return median(whole.samples, quantity);
  return (median(whole.samples, quantity) - median(part.samples, quantity)) / (whole.cases - part.cases);
}

const seconds = (value: number): string => (value < 1 ? `${Math.round(value * 1000)} ms` : `${value.toFixed(2)} s`);
const mebibytes = (value: number): string => `${Math.round(value)} MiB`;

function judge(limit: Limit, measured: Measured) {
  const ours = figureOf(limit.ours, limit.quantity, measured);
  const theirs = figureOf(limit.theirs, limit.quantity, measured);
  const shown = limit.quantity === 'wall' ? seconds : mebibytes;
  return { ours: shown(ours), theirs: shown(theirs), ratio: ours / theirs, allowed: limit.ratio };
}

function verdictOf(limits: ReturnType<typeof judge>[]): string {
  if (limits.some(({ ratio, allowed }) => ratio > allowed)) return 'missed';
  // A difference of two medians can fall to zero or below.
  return limits.every(({ ratio }) => ratio > 0) ? 'met' : 'too noisy';
}

export function targetTable(targets: Target[], sizes: Sizes, measured: Measured): string {
  const rows = targets.map((target) => {
    const limits = target.limits.map((limit) => judge(limit, measured));
    return [
      target.measure(sizes),
      target.goal,
      limits.map(({ ours }) => ours).join(', '),
      limits.map(({ theirs }) => theirs).join(', '),
      limits.map(({ ratio }) => ratio.toFixed(2)).join(', '),
      verdictOf(limits),
    ];
  });
  return markdownTable([['measure', 'target', 'bench', 'against', 'ratio', 'verdict'], ...rows]);
}

export function contestantTable(measured: Measured): string {
  const rows = [...measured].map(([name, { cases, samples }]) => {
    const walls = samples.map(({ wall }) => wall);
    return [
      name,
      cases.toLocaleString('en-US'),
      String(samples.length),
      seconds(median(samples, 'wall')),
      samples.length > 1 ? `${seconds(Math.min(...walls))} to ${seconds(Math.max(...walls))}` : '',
      seconds(median(samples, 'cpu')),
      mebibytes(median(samples, 'memory')),
    ];
  });
  return markdownTable([['contestant', 'cases', 'repeats', 'wall', 'range', 'CPU', 'peak memory'], ...rows]);
}
