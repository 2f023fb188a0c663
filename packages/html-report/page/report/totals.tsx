import { counted, dollars, duration, grouped } from '@bench/core/figures';
import type { VNode } from 'preact';
import type { Arm, Results } from '../../src/data.js';
import { ArmName } from '../shared/chart.js';
import { percentOrDash, spent } from '../shared/figures.js';
import { Card, RateView, Table } from '../shared/parts.js';
import { FINISHED_STANDINGS, STANDINGS } from '../shared/standings.js';

const headOf = (first: string, arms: Arm[]) => [first, ...arms.map(({ id }) => <ArmName key={id} name={id} />)];

export function Suites({ results: { suites, arms } }: { results: Results }): VNode {
  return (
    <Card id="suites" title="Pass rate by suite" about="With 95% intervals.">
      <Table
        label="Pass rate by suite"
        head={headOf('Suite', arms)}
        rows={suites.map(({ name, tasks, rates }) => [
          <>
            {name ?? 'No suite'}
            <small>{counted(tasks, 'task')}</small>
          </>,
          ...rates.map((rate, column) => <RateView key={column} rate={rate} />),
        ])}
      />
    </Card>
  );
}

export function Received({ results: { received, arms } }: { results: Results }): VNode {
  const more = received.left_out > 0 ? ` ${received.left_out} more are in summary.json.` : '';
  return (
    <Card
      id="received"
      title="Given to the model"
      about={`The trials whose requests held it, of those that had it.${more}`}
    >
      <Table
        label="Given to the model"
        head={headOf('File, skill or tool', arms)}
        rows={received.rows.map(({ kind, name, cells }) => [
          <>
            {name}
            <small>{kind}</small>
          </>,
          ...cells,
        ])}
      />
    </Card>
  );
}

export function Totals({ arms }: { arms: Arm[] }): VNode {
  /** A row that would be empty for every arm is left out. */
  const row = (name: string, figure: (arm: Arm) => string | number | null | undefined): string[][] => {
    const cells = arms.map(figure);
    return cells.some(Boolean)
      ? [[name, ...cells.map((cell) => (typeof cell === 'number' ? grouped(cell) : (cell ?? '–')))]]
      : [];
  };
  const k = Math.max(
    ...arms.flatMap((arm) => Object.entries(arm.pass_at_k).map(([key, rate]) => (rate === null ? 1 : Number(key)))),
  );
  const rows = [
    ...FINISHED_STANDINGS.flatMap((standing) => row(STANDINGS[standing].name, (arm) => arm.counts[standing])),
    ...row('Running', (arm) => arm.running),
    ...row('No result', (arm) => arm.not_run - arm.running),
    ...row('Manually audited', (arm) => arm.audited),
    ...row('Snapshot regressions', (arm) => arm.snapshots.regressed),
    ...row('Trials run again', (arm) => arm.rerun_trials),
    ...row('Earlier attempts, in cost alone', (arm) => arm.earlier_attempts),
    ...(k > 1 ? row(`pass@${k}: any of ${k} trials passes`, (arm) => percentOrDash(arm.pass_at_k[k])) : []),
    ...(k > 1 ? row(`pass^${k}: all ${k} pass`, (arm) => percentOrDash(arm.pass_hat_k[k])) : []),
    ...row('Cost', (arm) => spent(arm.cost_usd, dollars)),
    ...row('Cost of judging, apart', ({ judging }) => judging && spent(judging.cost_usd, dollars)),
    ...row('Cost of the simulated user, apart', ({ user }) => user && spent(user.cost_usd, dollars)),
    ...row('Cost of healing, apart', ({ healing }) => healing && spent(healing.cost_usd, dollars)),
    ...row('Tokens', (arm) => spent(arm.tokens, grouped)),
    ...row('Tokens per solved task', ({ per_solved_task: solved }) => solved && spent(solved.tokens, grouped)),
    ...row('Agent time', (arm) => duration(arm.duration_ms)),
    ...row('Time per solved task', ({ per_solved_task: solved }) => solved && duration(solved.duration_ms)),
  ];
  return (
    <Card id="totals" title="Totals">
      <Table label="Totals" look="quiet" head={headOf('Figure', arms)} rows={rows} />
    </Card>
  );
}
