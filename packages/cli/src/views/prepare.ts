import { someOf } from '@bench/core/figures';
import type { PrepareFailure } from '@bench/runner';
import { printable } from '../terminal/format.js';
import type { Colors } from '../terminal/output.js';

export function prepareFailureView({ message, taskIds }: PrepareFailure, colors: Colors): string[] {
  const lines = printable(message).split('\n');
  return [colors.red(`No agent will run on ${someOf(taskIds)}:`), ...lines.map((line) => `  ${line}`), ''];
}
