import type { Conversion } from '@bench/interchange';
import { oneLine, shortPath } from '../terminal/format.js';
import { type Colors, paragraphs } from '../terminal/output.js';

export function conversionView({ converted, skipped, next = [] }: Conversion, out: string, colors: Colors): string[] {
  const noted = converted
    .filter(({ notes }) => notes.length > 0)
    .flatMap(({ path, notes }) => [
      colors.bold(oneLine(path)),
      ...notes.map(
        ({ message, grading }) =>
          `  ${grading ? colors.yellow('grading differs:') : 'not carried over:'} ${oneLine(message)}`,
      ),
    ]);
  const differing = converted.filter(({ notes }) => notes.some(({ grading }) => grading)).length;
  const totals = [
    `Wrote ${converted.length} to ${shortPath(out)}.`,
    ...(differing > 0 ? [`Grading differs for ${differing}.`] : []),
    ...(skipped.length > 0 ? [`Skipped ${skipped.length}.`] : []),
  ];
  return paragraphs(
    noted,
    skipped.map(({ source, reason }) => `${colors.red('skipped')} ${oneLine(shortPath(source))}: ${oneLine(reason)}`),
    [totals.join(' '), ...next],
  );
}
