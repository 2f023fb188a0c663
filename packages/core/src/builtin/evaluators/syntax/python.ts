import { z } from 'zod';
import type { GradingContext } from '../../../spec/spi/evaluator.js';

/** `compile` runs nothing, and finds what a parse alone lets through, such as a `return` outside a function. */
const COMPILER = `
import json, sys
faults = []
for path in json.load(sys.stdin):
    try:
        with open(path, 'rb') as file:
            compile(file.read(), path, 'exec', dont_inherit=True)
        faults.append('')
    except SyntaxError as error:
        faults.append('%s (line %s)' % (str(error.msg)[:200], error.lineno))
    except (ValueError, RecursionError, MemoryError, OSError) as error:
        faults.append(repr(error)[:200])
json.dump(faults, sys.stdout)
`;

/** Keeps the output within what a command's result holds. */
const BATCH = 500;

/** Isolated, so that no module in the workspace or the agent's HOME is imported. */
export const PYTHON_COMMAND = ['python3', '-I', '-S', '-c', COMPILER];

/** The syntax error of each file, in order; empty where there is none. */
export async function pythonFaults(context: GradingContext, paths: readonly string[]): Promise<string[]> {
  const faults: string[] = [];
  for (let start = 0; start < paths.length; start += BATCH) {
    const stdin = JSON.stringify(paths.slice(start, start + BATCH));
    const { exitCode, stdout, stderr } = await context.run(PYTHON_COMMAND, { stdin, timeoutSeconds: 120 });
    if (exitCode !== 0) throw new Error(`python3 did not finish parsing: ${stderr.slice(-500)}`);
    faults.push(...z.array(z.string()).parse(JSON.parse(stdout)));
  }
  return faults;
}
