import { relative } from 'node:path';
import { counted } from '@bench/core/figures';
import type { TaskCheck } from '@bench/core/trial';
import { oneLine, printable } from '../../terminal/format.js';
import { type Colors, paragraphs } from '../../terminal/output.js';

const DETAIL_LINES = 12;
const OUTPUT_LINES = 40;

export function countChecks(checks: readonly TaskCheck[]): Record<TaskCheck['status'], number> {
  const counts = { proven: 0, unproven: 0, failed: 0, error: 0 };
  for (const { status } of checks) counts[status]++;
  return counts;
}

/** A block for each task that is not proven, the worst last, and then the counts. */
export function checksView(checks: readonly TaskCheck[], colors: Colors): string[] {
  const blocks = (['unproven', 'failed', 'error'] as const).flatMap((status) =>
    checks.filter((check) => check.status === status).map((check) => proofView(check, colors)),
  );
  const counts = Object.entries(countChecks(checks)).map(([status, count]) => `${count} ${status}`);
  return paragraphs(...blocks, [`Checked ${counted(checks.length, 'task')}: ${counts.join(', ')}.`]);
}

function proofView({ task_id, file, status, solution, problems, unproven }: TaskCheck, colors: Colors): string[] {
  const paint = status === 'unproven' ? colors.yellow : colors.red;
  const failures = solution?.result === 'failed' ? solution.evaluations.filter(({ score }) => score < 1) : [];
  return [
    `${task_id} ${paint(status)} ${colors.dim(oneLine(relative('.', file ?? '.')))}`,
    ...problems.flatMap(problemView),
    ...failures.flatMap(({ name, details }) =>
      `${name}, on the solution: ${printable(details)}`
        .split('\n', DETAIL_LINES)
        .map((line) => `    ${oneLine(line, 300)}`),
    ),
    ...unproven.map((reason) => `  not proven: ${reason}`),
  ];
}

/** A problem may go on with a command's output, whose end says the most. */
function problemView(problem: string): string[] {
  const [first = '', ...output] = printable(problem).split('\n');
  return [`  ${oneLine(first, 1000)}`, ...output.slice(-OUTPUT_LINES).map((line) => `    ${line.slice(0, 300)}`)];
}
