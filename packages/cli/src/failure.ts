import { BenchError, messageOf, systemCode, TaskResolutionError } from '@bench/core/system';
import { CommanderError } from 'commander';
import { namesOfPaths } from './project/names.js';
import { EXIT } from './terminal/exit-codes.js';
import { printable } from './terminal/format.js';
import { keepNames, printJson, stderr } from './terminal/output.js';

/** Says why a command could not do its job, and gives its exit code. */
export function reportFailure(error: unknown, { json }: { json: boolean }): number {
  const usage = error instanceof CommanderError;
  const exitCode = error instanceof BenchError ? error.exitCode : EXIT.broken;
  const message = usage ? error.message.replace(/^error: /, '') : messageOf(error);
  const problems = error instanceof TaskResolutionError ? error.problems : [];
  keepNames(
    problems.flatMap(({ file, affects = [] }) => [
      ...namesOfPaths(file),
      ...affects.flatMap((pair) => pair.split('/')),
    ]),
  );
  // Commander has already printed its own message.
  if (!usage) stderr.print([`${stderr.colors.red('error:')} ${printable(stackOfBug(error) ?? message)}`]);
  if (json) {
    const name = error instanceof BenchError ? error.name : usage ? 'UsageError' : 'Error';
    printJson({ error: { name, message, exit_code: exitCode, problems } });
  }
  return exitCode;
}

function stackOfBug(error: unknown): string | undefined {
  return error instanceof Error && !(error instanceof BenchError) && !systemCode(error) ? error.stack : undefined;
}
