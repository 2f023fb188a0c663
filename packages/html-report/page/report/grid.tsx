import { counted, grouped } from '@bench/core/figures';
import type { VNode } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { Cell, Results, Task, Trial } from '../../src/data.js';
import { change, openTrial, useAddress } from '../shared/address.js';
import { ArmName, shortened } from '../shared/chart.js';
import { Card, Choice, Search, usePaged } from '../shared/parts.js';
import { TrialSource } from '../shared/source.js';
import { firstToShow, STANDING_ORDER, STANDINGS } from '../shared/standings.js';

/** A filter picks tasks, or trials and so the tasks that have one. */
const FILTERS: Record<string, { name: string; task?(task: Task): boolean; trial?(trial: Trial): unknown }> = {
  '': { name: 'All tasks' },
  'not-passed': { name: 'Not passed', trial: ({ standing }) => standing !== 'passed' && standing !== 'running' },
  disagree: {
    name: 'Arms disagree',
    task: ({ cells }) => new Set(cells.flatMap((cell) => cell?.pass_rate ?? [])).size > 1,
  },
  flaky: {
    name: 'Flaky',
    task: ({ cells }) => cells.some((cell) => cell && cell.passed > 0 && cell.passed < cell.graded),
  },
  errors: { name: 'Errors', trial: ({ standing }) => standing === 'error' },
  contaminated: { name: 'Contaminated', trial: ({ contaminated }) => contaminated },
  healed: { name: 'Healed', trial: ({ standing }) => standing === 'healed' },
  audited: { name: 'Audited', trial: ({ audited }) => audited },
  regressed: { name: 'Snapshot regressed', trial: ({ regressed }) => regressed },
  running: { name: 'Running', trial: ({ standing }) => standing === 'running' },
};

const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export function Grid({ results: { tasks, arms, suites, causes, running } }: { results: Results }): VNode {
  const [search, suite, show, causeKey] = [
    useAddress('task'),
    useAddress('suite'),
    useAddress('show'),
    useAddress('cause'),
  ];
  const [[atRow, atColumn], setCursor] = useState<[number, number]>([0, 0]);
  const source = useContext(TrialSource);
  const filter = FILTERS[show];
  const matches = (trial: Trial): unknown =>
    (!filter?.trial || filter.trial(trial)) && (!causeKey || trial.causes?.includes(causeKey));
  const matching = tasks.filter(
    (task) =>
      task.id.toLowerCase().includes(search.trim().toLowerCase()) &&
      (!suite || task.suite === suite) &&
      (filter?.task?.(task) ?? true) &&
      (!(filter?.trial || causeKey) || task.cells.some((cell) => cell?.trials.some(matches))),
  );
  const open = ({ trials }: Cell): void => {
    const trial = firstToShow(trials.filter(matches)) ?? firstToShow(trials);
    if (trial) openTrial({ trial: trial.id });
  };
  const [shown, more] = usePaged(matching, 50);
  const trials = tasks.flatMap(({ cells }) => cells.flatMap((cell) => cell?.trials ?? []));
  const leftOut = trials.filter(({ id }) => !source.has(id)).length;
  const present = STANDING_ORDER.filter((standing) => trials.some((trial) => trial.standing === standing));
  const suiteNames = suites.flatMap(({ name }): [string, string][] => (name ? [[name, name]] : []));
  const move = (event: KeyboardEvent, row: number, column: number): void => {
    const [down, right] = MOVES[event.key] ?? [];
    if (down === undefined || right === undefined) return;
    event.preventDefault();
    document.getElementById(`cell-${row + down}-${column + right}`)?.focus();
  };
  return (
    <Card
      id="tasks"
      title="Tasks"
      about="Passed trials of those graded. Open a cell to see why; arrow keys move between cells."
    >
      <div class="row">
        <Search label="Find a task" value={search} onType={(task) => change({ task })} />
        {suiteNames.length > 0 && (
          <Choice
            label="Suite"
            value={suite}
            options={[['', 'All suites'], ...suiteNames]}
            onChoose={(chosen) => change({ suite: chosen })}
          />
        )}
        <Choice
          label="Show"
          value={filter ? show : ''}
          options={Object.entries(FILTERS).flatMap(([key, { name }]) =>
            key !== 'running' || running || key === show ? [[key, name]] : [],
          )}
          onChoose={(chosen) => change({ show: chosen })}
        />
        {causes.length > 0 && (
          <Choice
            label="Cause"
            value={causeKey}
            options={[['', 'Any'], ...causes.map(({ key, text }): [string, string] => [key, shortened(text, 44)])]}
            onChoose={(cause) => change({ cause })}
          />
        )}
        <span class="muted" role="status">
          {grouped(matching.length)} of {counted(tasks.length, 'task')}
        </span>
      </div>
      <div class="scroll">
        <table class="grid" aria-label="Tasks by arm">
          <thead>
            <tr>
              <th scope="col">Task</th>
              {arms.map(({ id }) => (
                <th key={id} scope="col" style={{ width: `${78 / arms.length}%` }}>
                  <ArmName name={id} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((task, row) => (
              <tr key={task.id}>
                <th scope="row">
                  {task.id}
                  <small>{task.suite}</small>
                </th>
                {task.cells.map((cell, column) => (
                  <td key={column}>
                    <button
                      type="button"
                      id={`cell-${row}-${column}`}
                      class={`cell ${toneOf(cell)}`}
                      aria-label={`${task.id}, ${arms[column]?.id}: ${inWords(cell, running)}`}
                      title={inWords(cell, running)}
                      tabIndex={row === Math.min(atRow, shown.length - 1) && column === atColumn ? 0 : -1}
                      onFocus={() => setCursor([row, column])}
                      onKeyDown={(event) => move(event, row, column)}
                      aria-disabled={!cell?.trials.length}
                      data-trials={cell?.trials.map(({ id }) => id).join(' ')}
                      onClick={() => cell && open(cell)}
                    >
                      {figureOf(cell, running)}
                      <Marks trials={cell?.trials ?? []} />
                    </button>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {matching.length === 0 && <p class="muted">No task matches these filters.</p>}
      {more}
      <p class="row">
        {present.map((standing) => {
          const { name, sign, tone, counts } = STANDINGS[standing];
          return (
            <small key={standing}>
              <b class={`toned ${tone}`}>{sign}</b> {name}
              {counts && ` (${counts})`}
            </small>
          );
        })}
        {arms.some((arm) => arm.audited > 0) && <small>✎ Manually audited</small>}
      </p>
      {leftOut > 0 && (
        <p class="notice plain">
          To keep this file small, it leaves out the transcript, diff and details of {counted(leftOut, 'trial')},
          repeats and passes first. They count in every figure.
        </p>
      )}
    </Card>
  );
}

const isRunning = (cell: Cell | null): boolean => cell?.trials.some(({ standing }) => standing === 'running') ?? false;

function figureOf(cell: Cell | null, running: boolean): string {
  if (cell?.graded) return `${cell.passed}/${cell.graded}`;
  if (isRunning(cell)) return 'running';
  return cell?.trials.length ? 'ungraded' : cell && running ? 'waiting' : 'no result';
}

function toneOf(cell: Cell | null): string {
  if (isRunning(cell)) return 'live';
  if (!cell?.verdict || cell.provisional) return 'plain';
  return cell.verdict === 'passed' ? 'good' : cell.passed > 0 ? 'warn' : 'bad';
}

function tally(trials: Trial[]) {
  return STANDING_ORDER.map((standing) => ({
    ...STANDINGS[standing],
    times: trials.filter((trial) => trial.standing === standing).length,
  })).filter(({ times }) => times > 0);
}

function inWords(cell: Cell | null, running: boolean): string {
  const parts = tally(cell?.trials ?? []).map(({ name, times }) => `${times} ${name.toLowerCase()}`);
  if (parts.length === 0) return figureOf(cell, running);
  return [...parts, ...(cell?.not_run ? [`${cell.not_run} ${running ? 'waiting' : 'with no result'}`] : [])].join(', ');
}

function Marks({ trials }: { trials: Trial[] }): VNode {
  return (
    <span class="marks">
      {tally(trials).map(({ name, sign, tone, times }) => (
        <span key={name} class={`toned ${tone}`}>
          {trials.length > 5 ? `${sign}${times}` : sign.repeat(times)}
        </span>
      ))}
      {trials.some((trial) => trial.audited) && <span class="toned plain">✎</span>}
    </span>
  );
}
