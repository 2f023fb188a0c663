import { createReadStream, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { z } from 'zod';
import type { Evaluator, GradingContext } from '../../spec/spi/evaluator.js';
import { counted } from '../../system/text/figures.js';
import { exceptionsIn, type Lines } from './exceptions.js';
import { listed } from './findings.js';
import { regularExpression, workspacePath } from './params.js';
import { matchesAny } from './time-limit.js';

const params = z.strictObject({
  log_file: workspacePath.optional(),
  allowed_patterns: z.array(regularExpression).default([]),
});

type Source = [name: string, lines: Lines];

const linesOf = (file: string): Lines => createInterface({ input: createReadStream(file), crlfDelay: Infinity });

/** The output to search. Of the tools only the shell counts, since a file that the agent read may quote a trace. */
async function* traceOf({ evidenceDir, events, shellOutputs, answer }: GradingContext): AsyncIterable<Source> {
  const stderr = join(evidenceDir, 'stderr.log');
  if (existsSync(stderr)) yield ['stderr', linesOf(stderr)];
  for await (const { ordinal, output } of shellOutputs()) yield [`call ${ordinal}`, output.split(/\r?\n/)];
  // Search the answer only for a plain program, where it is stdout. A model may quote an exception that it fixed.
  for await (const { type } of events()) if (type === 'step' || type === 'tool_call') return;
  yield ['output', answer.split(/\r?\n/)];
}

export const traceValidator: Evaluator<z.output<typeof params>> = {
  name: 'trace_validator',
  params,
  readOnly: true,
  async evaluate(context, { log_file, allowed_patterns }) {
    const log = log_file && context.locate(log_file);
    if (log_file && !(log && statSync(log).isFile())) return { passed: false, details: `${log_file} is missing` };
    const sources: Source[] | AsyncIterable<Source> = log_file && log ? [[log_file, linesOf(log)]] : traceOf(context);
    const patterns = allowed_patterns.map((source) => new RegExp(source, 'm'));
    const faults: string[] = [];
    let allowed = 0;
    for await (const [name, lines] of sources) {
      for await (const { headline, text } of exceptionsIn(lines)) {
        if (patterns.some((pattern) => matchesAny('allowed_patterns', pattern, [text]))) allowed++;
        else faults.push(`${name}: ${context.redact(headline)}`);
      }
    }
    if (faults.length > 0) return { passed: false, details: listed(faults) };
    const note = allowed > 0 ? `, but for ${counted(allowed, 'allowed one')}` : '';
    return { passed: true, details: `no unhandled exception in ${log_file ?? 'the trace'}${note}` };
  },
};
