import type { HistoryEntry } from '@bench/core/spi';
import fc from 'fast-check';
import { inOrder } from '../../report/src/history/entries.js';

export const HOSTILE = [
  `'}) MATCH (n) DETACH DELETE n //`,
  '`"; $project \\u0027 {{x}}',
  'line\nbreak\0\u001b[31m',
  'タスク 🧪',
];

export const dayOf = (day: number) => new Date(Date.UTC(2026, 0, 1 + day)).toISOString();

/** One passed trial in the run of that day. */
export function entry(day: number, fields: Partial<HistoryEntry> = {}): HistoryEntry {
  return {
    time: dayOf(day),
    run_id: `run-${day}`,
    task_id: 'sum',
    arm: 'default',
    suite: 'basics',
    verdict: 'passed',
    score: 1,
    trials: 1,
    graded: 1,
    passed: 1,
    audited: 0,
    regraded: 0,
    mock: false,
    experiment: null,
    harness: 'pi',
    model: null,
    commit: null,
    dirty: false,
    snapshot_diff: null,
    ...fields,
  };
}

export const FAILED = { verdict: 'failed', score: 0, passed: 0 } as const;

const SUITES = ['basics', 'hard', ...HOSTILE.slice(0, 1)];
const TASKS = ['a', 'a-b', 'a_b', 'b'];

const cell = fc.record({
  task_id: fc.constantFrom(...TASKS),
  arm: fc.constantFrom('bare', 'skilled'),
  suite: fc.constantFrom(null, ...SUITES),
  outcomes: fc.array(fc.boolean(), { maxLength: 3 }),
  score: fc.option(fc.nat(97).map((n) => n / 97)),
  snapshot_diff: fc.constantFrom(null, null, null, '', '-a\n+b'),
});

const run = fc.record({
  day: fc.nat(6),
  mock: fc.constantFrom(false, false, false, true),
  cells: fc.uniqueArray(cell, { minLength: 1, maxLength: 8, selector: ({ task_id, arm }) => `${task_id} ${arm}` }),
});

export const histories = fc
  .array(run, { minLength: 3, maxLength: 12 })
  .map((runs) =>
    runs.flatMap(({ day, mock, cells }, index) =>
      cells.map(({ outcomes, ...fields }) => {
        const graded = outcomes.length;
        const passed = outcomes.filter(Boolean).length;
        const verdict = graded === 0 ? null : passed === graded ? 'passed' : 'failed';
        return entry(day, { ...fields, run_id: `run-${index}`, mock, trials: 3, graded, passed, verdict });
      }),
    ),
  )
  .map(inOrder);

export const queries = fc.record({
  since: fc.nat(4).map(dayOf),
  mock: fc.constantFrom(false, false, true),
  suites: fc.subarray([...SUITES, 'absent'], { maxLength: 2 }),
  tasks: fc.subarray([...TASKS, 'absent'], { maxLength: 2 }),
});
