import { z } from 'zod';
import type { Evaluator } from '../../../spec/spi/evaluator.js';
import { messageOf } from '../../../system/errors.js';
import { verdictOnFiles } from '../findings.js';
import { oneOrMore, workspacePath } from '../params.js';
import { extensionOf, maySelect, PYTHON, selectFiles } from '../selection.js';
import { withTimeLimit } from '../time-limit.js';
import { parserFor } from './parsers.js';
import { PYTHON_COMMAND, pythonFaults } from './python.js';

const params = z.strictObject({ files: oneOrMore(workspacePath).optional() });

function faultsOf(parse: (text: string) => void, text: string): string[] {
  try {
    parse(text);
    return [];
  } catch (error) {
    // The parsers recurse, and run out of stack.
    if (error instanceof RangeError) return ['is nested too deeply to be parsed'];
    return messageOf(error).split('\n', 1);
  }
}

export const syntaxCheck: Evaluator<z.output<typeof params>> = {
  name: 'syntax_check',
  params,
  readOnly: true,
  commands: ({ files }) => ({ files: maySelect(files, PYTHON) ? PYTHON_COMMAND : undefined }),
  async evaluate(context, { files }) {
    const { paths, unmatched } = selectFiles(context, files);
    const faults = new Map<string, string[]>();
    const python: string[] = [];
    for (const path of paths) {
      const parse = await parserFor(path);
      if (!parse && !PYTHON.includes(extensionOf(path))) continue;
      const text = context.readText(path);
      if (text === undefined) faults.set(path, ['is no file of the workspace']);
      else if (!parse) python.push(path);
      else {
        const tooSlow = (limit: string): string => `${path} could not be parsed in ${limit}`;
        faults.set(
          path,
          withTimeLimit(() => faultsOf(parse, text), tooSlow),
        );
      }
    }
    const found = await pythonFaults(context, python);
    for (const [at, path] of python.entries()) faults.set(path, found[at] ? [found[at]] : []);
    return verdictOnFiles({ faults, paths, unmatched });
  },
};
