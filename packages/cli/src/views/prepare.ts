import { someOf } from '@bench/core/figures';
import type { ResolvedTask } from '@bench/core/plan';
import type { PrepareFailure } from '@bench/runner';
import { oneLine, printable } from '../terminal/format.js';
import type { Colors } from '../terminal/output.js';

const COMMAND_WIDTH = 100;

export function preparingLine({ id, prepare }: ResolvedTask): string {
  return `Preparing ${id}: ${oneLine(prepare?.run.join(' ') ?? '', COMMAND_WIDTH)}`;
}

export function prepareFailureView({ message, taskIds }: PrepareFailure, colors: Colors): string[] {
  const lines = printable(message).split('\n');
  return [colors.red(`No agent will run on ${someOf(taskIds)}:`), ...lines.map((line) => `  ${line}`), ''];
}
