import type { VNode } from 'preact';
import type { Results } from '../../src/data.js';
import { Badge, Card, Table, VERDICT_TONES } from '../shared/parts.js';

type Effects = Results['effects'][number];

const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function Effects({ effects: { run, head, rows, note } }: { effects: Effects }): VNode {
  const title = run ? `Effect of each factor in ${run}` : 'Effect of each factor';
  const reach = Math.max(...rows.flatMap(({ interval }) => interval ?? []).map(Math.abs), 0.01);
  return (
    <Card id={`effects${run ?? ''}`} title={title} about={note}>
      <Table
        label={title}
        look="records"
        head={['Change', 'Effect', ...head.map(capitalized)]}
        rows={rows.map((row) => [
          <>
            {row.a} → {row.b}
            <small>{row.factor}</small>
          </>,
          <Interval key="interval" row={row} reach={reach} />,
          ...row.cells.slice(0, -1),
          <Badge key="verdict" tone={VERDICT_TONES[row.verdict] ?? 'plain'}>
            {row.cells.at(-1)}
          </Badge>,
        ])}
      />
    </Card>
  );
}

/** Draws what the cells beside it say, on a scale from `-reach` to `reach` that all rows share. */
function Interval({
  row: { difference, interval },
  reach,
}: {
  row: Effects['rows'][number];
  reach: number;
}): VNode | null {
  if (difference === null || !interval) return null;
  const x = (value: number): number => 80 + (72 * value) / reach;
  return (
    <svg width="160" height="20" viewBox="0 0 160 20" aria-hidden="true" stroke="currentColor" fill="currentColor">
      <line x1={x(0)} x2={x(0)} y1="0" y2="20" stroke-opacity="0.5" />
      <line
        x1={x(interval[0])}
        x2={x(interval[1])}
        y1="10"
        y2="10"
        stroke-width="6"
        stroke-opacity="0.25"
        stroke-linecap="round"
      />
      <circle cx={x(difference)} cy="10" r="4" />
    </svg>
  );
}
