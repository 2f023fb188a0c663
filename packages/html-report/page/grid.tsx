import { counted, grouped } from '@bench/core/figures';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Cell, Results, Task, Trial } from '../src/data.js';
import { ArmName } from './chart.js';
import { Card, Choice, Search, usePaged } from './parts.js';
import { STANDING_ORDER, STANDINGS } from './standings.js';
import type { TrialSelection } from './trials-dialog.js';

const withTrial = (test: (trial: Trial) => boolean) => (task: Task) =>
  task.cells.some((cell) => cell?.trials.some(test));

const FILTERS: Record<string, (task: Task) => boolean> = {
  'All tasks': () => true,
  'Not passed': withTrial((trial) => trial.standing !== 'passed'),
  'Arms disagree': ({ cells }) => new Set(cells.flatMap((cell) => cell?.pass_rate ?? [])).size > 1,
  Flaky: ({ cells }) => cells.some((cell) => cell && cell.passed > 0 && cell.passed < cell.graded),
  Errors: withTrial((trial) => trial.standing === 'error'),
  Contaminated: withTrial((trial) => trial.standing === 'contaminated'),
  Healed: withTrial((trial) => trial.standing === 'healed'),
  Audited: withTrial((trial) => trial.audited),
  'Snapshot regressed': withTrial((trial) => trial.regressed),
};

const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

interface GridProps {
  results: Results;
  open(selection: TrialSelection): void;
  /** Trials whose evidence the file had no room for. */
  leftOut: number;
}

export function Grid({ results: { tasks, arms, suites }, open, leftOut }: GridProps): VNode {
  const [search, setSearch] = useState('');
  const [suite, setSuite] = useState('');
  const [filter, setFilter] = useState('All tasks');
  const [[atRow, atColumn], setCursor] = useState<[number, number]>([0, 0]);
  const matching = tasks.filter(
    (task) => task.id.includes(search) && (!suite || task.suite === suite) && FILTERS[filter]?.(task),
  );
  const [shown, more] = usePaged(matching, 50);
  const present = STANDING_ORDER.filter((standing) => arms.some(({ counts }) => counts[standing] > 0));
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
        <Search label="Find a task" onType={setSearch} />
        {suiteNames.length > 0 && (
          <Choice label="Suite" value={suite} options={[['', 'All suites'], ...suiteNames]} onChoose={setSuite} />
        )}
        <Choice
          label="Show"
          value={filter}
          options={Object.keys(FILTERS).map((name) => [name, name])}
          onChoose={setFilter}
        />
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
                      aria-label={`${task.id}, ${arms[column]?.id}: ${inWords(cell)}`}
                      title={inWords(cell)}
                      tabIndex={row === Math.min(atRow, shown.length - 1) && column === atColumn ? 0 : -1}
                      onFocus={() => setCursor([row, column])}
                      onKeyDown={(event) => move(event, row, column)}
                      onClick={() => open({ task, arm: column })}
                    >
                      {cell?.graded ? `${cell.passed}/${cell.graded}` : cell?.trials.length ? 'ungraded' : 'no result'}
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
          To keep this file small, it leaves out the timeline, diff and details of {counted(leftOut, 'trial')}, repeats
          and passes first. They count in every figure.
        </p>
      )}
    </Card>
  );
}

function toneOf(cell: Cell | null): string {
  if (!cell?.verdict || cell.provisional) return 'plain';
  return cell.verdict === 'passed' ? 'good' : cell.passed > 0 ? 'warn' : 'bad';
}

function tally(trials: Trial[]) {
  return STANDING_ORDER.map((standing) => ({
    ...STANDINGS[standing],
    times: trials.filter((trial) => trial.standing === standing).length,
  })).filter(({ times }) => times > 0);
}

function inWords(cell: Cell | null): string {
  const parts = tally(cell?.trials ?? []).map(({ name, times }) => `${times} ${name.toLowerCase()}`);
  if (parts.length === 0) return 'no result';
  return [...parts, ...(cell?.not_run ? [`${cell.not_run} with no result`] : [])].join(', ');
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
