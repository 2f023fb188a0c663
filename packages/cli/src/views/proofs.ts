import { relative } from 'node:path';
import type { TaskProof } from '@bench/core/internal';
import { counted } from '../terminal/format.js';
import { type Colors, paragraphs } from '../terminal/output.js';
import { oneLine, printable } from '../terminal/text.js';

const DETAIL_LINES = 12;

export function countProofs(proofs: readonly TaskProof[]): Record<TaskProof['status'], number> {
  const counts = { proven: 0, unproven: 0, failed: 0, error: 0 };
  for (const { status } of proofs) counts[status]++;
  return counts;
}

/** A block for each task that is not proven, the worst last, and then the counts. */
export function proofsView(proofs: readonly TaskProof[], colors: Colors): string[] {
  const blocks = (['unproven', 'failed', 'error'] as const).flatMap((status) =>
    proofs.filter((proof) => proof.status === status).map((proof) => proofView(proof, colors)),
  );
  const counts = Object.entries(countProofs(proofs)).map(([status, count]) => `${count} ${status}`);
  return paragraphs(...blocks, [`Checked ${counted(proofs.length, 'task')}: ${counts.join(', ')}.`]);
}

function proofView({ task_id, file, status, solution, problems, unproven }: TaskProof, colors: Colors): string[] {
  const paint = status === 'unproven' ? colors.yellow : colors.red;
  const failures = solution?.result === 'failed' ? solution.evaluations.filter(({ score }) => score < 1) : [];
  return [
    `${task_id} ${paint(status)} ${colors.dim(oneLine(relative('.', file ?? '.')))}`,
    ...problems.map((problem) => `  ${oneLine(problem, 1000)}`),
    ...failures.flatMap(({ name, details }) =>
      `${name}, on the solution: ${printable(details)}`
        .split('\n', DETAIL_LINES)
        .map((line) => `    ${oneLine(line, 300)}`),
    ),
    ...unproven.map((reason) => `  not proven: ${reason}`),
  ];
}
