import { counted, grouped } from '@bench/core/figures';
import { dot, gridY, line, type PlotOptions } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { HistoryView, ScorePoint } from '../../src/data.js';
import { change, useAddress } from '../shared/address.js';
import { ArmColours, ArmName, Chart, sideBySide } from '../shared/chart.js';
import { dateTime, score } from '../shared/figures.js';
import { RateView, Search, Table, usePaged } from '../shared/parts.js';
import { historyHeadlineOf } from './wording.js';

export function History({ history, leads }: { history: HistoryView; leads: boolean }): VNode {
  const { arms, suites, runs, run_count, days, faults } = history;
  const graded = arms.some(({ ever }) => ever.graded_trials > 0);
  return (
    <section id="history" class="card stack" aria-label="History" tabIndex={-1}>
      <div>
        <h2 class={leads ? 'headline' : undefined}>{leads ? historyHeadlineOf(history) : 'History'}</h2>
        <p class="muted">
          {counted(run_count, history.mock ? 'scripted run' : 'run')} and{' '}
          {graded ? counted(history.regression_count, 'regression') : 'no graded trial'} on record. Pass rates have 95%
          intervals.
          {run_count > runs.length && ` The charts leave out all but the newest ${runs.length} runs.`}
        </p>
      </div>
      {faults.map((fault) => (
        <p key={fault} class="notice bad prose">
          <strong>Left out.</strong> {fault}
        </p>
      ))}
      {run_count > 0 && (
        <Table
          label="Pass rate over time"
          look="records"
          head={[
            'Arm',
            `Last ${days} days`,
            'All time',
            ...suites.map(({ name }) => `Suite ${name}, ${days} days`),
            'Regressions',
          ]}
          rows={arms.map((arm, index) => [
            <ArmName key="name" name={arm.id} />,
            ...[arm.recent, arm.ever, ...suites.map(({ rates }) => rates[index])].map((rate, column) => (
              <RateView key={column} rate={rate} />
            )),
            arm.ever.graded_trials > 0 ? grouped(arm.regressions) : '–',
          ])}
        />
      )}
      {runs.length > 1 && <Trends history={history} />}
      {runs.length === 1 && <p class="muted">Score trends appear once there is a second run.</p>}
    </section>
  );
}

function Trends({ history }: { history: HistoryView }): VNode {
  const colourOf = useContext(ArmColours);
  const search = useAddress('trend');
  const matching = history.tasks.filter(({ id }) => id.toLowerCase().includes(search.trim().toLowerCase()));
  const [shown, more] = usePaged(matching, 6);
  const chart = (series: ScorePoint[][], height: number) => (width: number) => ({
    height,
    ...scores(history, series, colourOf, { width, height }),
  });
  return (
    <>
      <Chart
        title="Mean score of each run"
        options={chart(
          history.arms.map((arm) => arm.scores),
          200,
        )}
      />
      <div class="row spread">
        <h3>
          Score by task <span class="muted">most regressions first</span>
        </h3>
        <Search label="Find a task's trend" value={search} onType={(trend) => change({ trend })} />
      </div>
      <div class="charts">
        {shown.map(({ id, series }) => (
          <Chart key={id} title={id} options={chart(series, 130)} />
        ))}
      </div>
      {matching.length === 0 && <p class="muted">No task matches.</p>}
      {more}
    </>
  );
}

function scores(
  { runs, arms }: HistoryView,
  series: ScorePoint[][],
  colourOf: (arm: string) => string,
  { width, height }: Record<'width' | 'height', number>,
): PlotOptions {
  const exact = arms.flatMap(({ id: arm }, index) =>
    (series[index] ?? []).map(([run, value]) => {
      const time = runs[run]?.time ?? '';
      return {
        arm,
        value,
        time: new Date(time),
        colour: colourOf(arm),
        title: `${arm}: ${score(value)}, ${dateTime(time)}`,
      };
    }),
  );
  const r = runs.length > 40 ? 1.5 : 3;
  const shifts = sideBySide(exact, ({ time, value }) => `${time.getTime()} ${Math.round(value * 40)}`);
  const points = exact.map((point, index) => ({
    ...point,
    value: point.value - ((shifts[index] ?? 0) * 2 * r) / (height - 52),
  }));
  const at = { x: 'time', y: 'value' };
  return {
    marginLeft: 30,
    marginTop: 10,
    x: {
      type: 'utc',
      domain: [runs[0], runs.at(-1)].map((run) => new Date(run?.time ?? 0)),
      ticks: width / 110,
      label: null,
      inset: 6,
    },
    y: { domain: [0, 1], ticks: [0, 0.5, 1], tickSize: 0, label: null, inset: 6 },
    color: { type: 'identity' },
    marks: [
      gridY([0, 0.5, 1]),
      line(points, { ...at, z: 'arm', stroke: 'colour', strokeOpacity: 0.8 }),
      dot(points, { ...at, fill: 'colour', r, title: 'title' }),
    ],
  };
}
