import { Command, InvalidArgumentError, Option } from 'commander';
import { TARGETS, type Target } from './targets.js';

const PARTS = ['gateway', 'viewer'];

export interface Options {
  targets: Target[];
  /** The folders whose `measure.ts` prints a table of its own. */
  parts: string[];
  repeats: number;
  scale: number;
  /** The contestants of those targets, and those that run beside them. */
  names: Set<string>;
}

function positive(text: string): number {
  const value = Number(text);
  if (!(value > 0 && Number.isFinite(value))) throw new InvalidArgumentError('It must be a number above 0.');
  return value;
}

function whole(text: string): number {
  if (!Number.isInteger(positive(text))) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

export function parseOptions(): Options {
  const { only, repeats, scale } = new Command('pnpm benchmark')
    .description("Measures bench's overhead beside its peers. The method is in docs/performance.md.")
    .addOption(
      new Option('--only <name...>', 'measure these rows alone').choices([
        ...TARGETS.map(({ name }) => name),
        ...PARTS,
      ]),
    )
    .option('--repeats <n>', 'rounds to take the medians over', whole, 3)
    .option('--scale <f>', 'multiply every workload by this, for a quick try', positive, 1)
    .parse()
    .opts<{ only?: string[]; repeats: number; scale: number }>();
  const targets = TARGETS.filter(({ name }) => only?.includes(name) ?? true);
  const names = targets.flatMap(({ limits, beside = [] }) => [
    ...limits.flatMap(({ ours, theirs }) => [ours.of, ours.less ?? ours.of, theirs.of]),
    ...beside,
  ]);
  const parts = PARTS.filter((name) => only?.includes(name) ?? true);
  return { targets, parts, repeats, scale, names: new Set(names) };
}
