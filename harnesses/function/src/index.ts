import { createRequire } from 'node:module';
import { join } from 'node:path';
import { type Harness, NO_TOOLS, type Plugin, z } from '@bench/core/spi';
import { type Options, optionsSchema, TASK_DIR } from './options.js';
import { type Call, type Report, reportPrefix } from './protocol.js';

const reportSchema: z.ZodType<Report> = z.union([
  z.object({ begun: z.literal(true) }),
  z.object({ answer: z.string() }),
  z.object({ fault: z.string() }),
]);

const harness: Harness<Options> = {
  name: 'function',
  contract: {},
  tools: NO_TOOLS,
  options: optionsSchema,
  program: () => ({ command: process.execPath, install: 'install Node.js' }),
  modules: ({ module }) => ({ module }),
  launch({ settings: { options }, input, prompt, workspace, taskDir, trial, mock = false }) {
    const context = { prompt, workspace, taskDir, trial, mock };
    const call: Call = { export: options.export, method: options.method, input, context };
    // The module is an argument, since a sandbox makes such a script readable, with its package and dependencies.
    const module = join(taskDir, options.module.slice(TASK_DIR.length));
    return { args: [createRequire(import.meta.url).resolve('#caller'), module], stdin: JSON.stringify(call) };
  },
  decoder({ trial }) {
    const prefix = reportPrefix(trial);
    return {
      line(text) {
        if (!text.startsWith(prefix)) return [];
        const report = reportSchema.parse(JSON.parse(text.slice(prefix.length)));
        if ('begun' in report) return [{ type: 'begun' }];
        if ('fault' in report) return [{ type: 'fault', source: 'environment', message: report.fault }];
        return [{ type: 'text', text: report.answer }, { type: 'end' }];
      },
    };
  },
};

/** The `function` harness: a function of the user's own is the agent, and what it returns is the answer. */
const plugin: Plugin = { name: '@bench/harness-function', spiVersion: 1, harnesses: [harness] };

export default plugin;
