import { dollars, duration, grouped } from '@bench/core/figures';
import { axisY, dot, gridX, gridY, type PlotOptions, ruleX, ruleY, text } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import type { Arm, Results } from '../../src/data.js';
import { ArmColours, ArmName, Chart, shortened, sideBySide } from '../shared/chart.js';
import { listed, percentOrDash, range, spent } from '../shared/figures.js';
import { PassRate, Table } from '../shared/parts.js';
import { caveatsOf, verdictOf } from './wording.js';

const RATE = { domain: [0, 1], ticks: [0, 0.25, 0.5, 0.75, 1], tickFormat: percentOrDash, tickSize: 0 };

export function Verdict({ results }: { results: Results }): VNode {
  const { arms } = results;
  const { headline, lines } = verdictOf(results);
  const caveats = caveatsOf(results);
  const charts = useMemo(() => <Charts arms={arms} />, [arms]);
  return (
    <section id="verdict" class="card stack" aria-label="Verdict" tabIndex={-1}>
      <div>
        <h2 class="headline">{headline}</h2>
        <div class="lede">
          {lines.map((line) => (
            <p key={line}>{line}</p>
          ))}
        </div>
      </div>
      {charts}
      <Table
        label="Arms"
        look="records"
        head={[
          'Arm',
          'Pass rate',
          '95% interval',
          'Tasks',
          'Cost per trial',
          'Cost per solved task',
          'Tokens per trial',
          'Time per trial',
        ]}
        rows={arms.map(({ per_trial: trial, per_solved_task: solved, ...arm }) => [
          <>
            <ArmName name={arm.id} />
            <small>{arm.agent}</small>
          </>,
          <PassRate key="rate" rate={arm} />,
          range(arm.interval),
          grouped(arm.graded_tasks),
          trial ? spent(trial.cost_usd, dollars) : '–',
          solved ? spent(solved.cost_usd, dollars) : arm.graded_trials < arm.total_trials ? '–' : 'none solved',
          trial ? spent(trial.tokens, grouped) : '–',
          trial ? duration(trial.duration_ms) : '–',
        ])}
      />
      {caveats.length > 0 && (
        <ul class="notice plain" aria-label="Caveats">
          {caveats.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      )}
    </section>
  );
}

interface Point {
  id: string;
  colour: string;
  rate: number;
  low: number;
  high: number;
  cost: number | null;
}

function Charts({ arms }: { arms: Arm[] }): VNode | null {
  const colourOf = useContext(ArmColours);
  const points = arms.flatMap(({ id, pass_rate: rate, interval, ranked, per_trial }): Point[] => {
    if (!ranked || rate === null || !interval) return [];
    return [
      { id, colour: colourOf(id), rate, low: interval[0], high: interval[1], cost: per_trial?.cost_usd.total ?? null },
    ];
  });
  if (points.length === 0) return null;
  const priced = points.filter(({ cost }) => cost !== null);
  const unpriced = points.filter(({ cost }) => cost === null).map(({ id }) => id);
  const height = Math.max(priced.length > 0 ? 200 : 80, 40 + points.length * 28);
  return (
    <div class="pair">
      <Chart title="Pass rate, with its 95% interval" options={(width) => ({ height, ...ranking(points, width) })} />
      {priced.length > 0 && (
        <div>
          <Chart title="Cost against pass rate" options={(width) => ({ height, ...costs(priced, width) })} />
          {unpriced.length > 0 && <small>Not drawn, since the full cost is unknown: {listed(unpriced)}.</small>}
        </div>
      )}
    </div>
  );
}

function ranking(points: Point[], width: number): PlotOptions {
  const label = (id: string): string => shortened(id, width < 420 ? 14 : 26);
  return {
    marginLeft: 18 + 7 * Math.max(...points.map(({ id }) => label(id).length)),
    marginTop: 8,
    marginBottom: 36,
    x: { ...RATE, ticks: width < 420 ? [0, 0.5, 1] : RATE.ticks, label: null },
    y: { domain: points.map(({ id }) => id), label: null },
    color: { type: 'identity' },
    marks: [
      gridX(RATE.ticks),
      axisY({ tickSize: 0, tickPadding: 12, tickFormat: label }),
      ruleY(points, {
        y: 'id',
        x1: 'low',
        x2: 'high',
        stroke: 'colour',
        strokeWidth: 8,
        strokeOpacity: 0.35,
        strokeLinecap: 'round',
      }),
      dot(points, {
        y: 'id',
        x: 'rate',
        fill: 'colour',
        r: 6,
        title: (point: Point) => `${point.id}: ${percentOrDash(point.rate)}`,
      }),
    ],
  };
}

function costs(exact: Point[], width: number): PlotOptions {
  const most = Math.max(...exact.map(({ cost }) => cost ?? 0)) || 1;
  const perPixel = (most * 1.15) / (width - 72);
  const shifts = sideBySide(
    exact,
    ({ cost, rate }) => `${Math.round((cost ?? 0) / (8 * perPixel))} ${Math.round(rate * 25)}`,
  );
  const points = exact.map((point, index) => ({
    ...point,
    cost: (point.cost ?? 0) + (shifts[index] ?? 0) * 13 * perPixel,
  }));
  // Arms whose points overlap share a label.
  const clusters: Point[][] = [];
  for (const point of points) {
    const near = (other: Point) =>
      Math.abs(other.rate - point.rate) < 0.08 && Math.abs((other.cost ?? 0) - (point.cost ?? 0)) < most / 8;
    const cluster = clusters.find((others) => others.some(near));
    if (cluster) cluster.push(point);
    else clusters.push([point]);
  }
  const labels = clusters.map((cluster) => ({
    ...cluster[0],
    // Beside the cluster, on the side that has room.
    cost: Math[(cluster[0]?.cost ?? 0) > most / 2 ? 'min' : 'max'](...cluster.map(({ cost }) => cost ?? 0)),
    text: cluster.map(({ id }) => shortened(id, 22)).join('\n'),
  }));
  const onLeft = (left: boolean) => labels.filter(({ cost }) => (cost ?? 0) > most / 2 === left);
  const label = { x: 'cost', y: 'rate', text: 'text', fill: 'currentColor', stroke: 'var(--card)', lineHeight: 1.15 };
  return {
    marginLeft: 44,
    marginRight: 28,
    marginBottom: 36,
    x: {
      domain: [0, most * 1.15],
      ticks: Math.floor(width / 150),
      tickFormat: dollars,
      tickSize: 0,
      tickPadding: 10,
      label: 'Cost per trial',
      labelArrow: false,
      labelOffset: 36,
    },
    y: { ...RATE, label: null, insetBottom: 8 },
    color: { type: 'identity' },
    marks: [
      gridY(RATE.ticks),
      ruleX(points, { x: 'cost', y1: 'low', y2: 'high', stroke: 'colour', strokeWidth: 2, strokeOpacity: 0.45 }),
      dot(points, { x: 'cost', y: 'rate', fill: 'colour', r: 6, title: 'id' }),
      text(onLeft(true), { ...label, textAnchor: 'end', dx: -11 }),
      text(onLeft(false), { ...label, textAnchor: 'start', dx: 11 }),
    ],
  };
}
