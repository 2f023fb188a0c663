import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { GradingContext } from '../../../spec/spi/evaluator.js';
import { missingItems } from './missing.js';
import type { Params } from './params.js';
import { type CommandRun, runGrader } from './run.js';
import { reportSchema, type TestReport } from './tests/report.js';
import { summaryIn, summarySchema } from './tests/summaries.js';

const controlSchema = z.object({
  report: reportSchema,
  exitCode: z.number().nullable(),
  timedOut: z.boolean(),
  summary: summarySchema.optional(),
  /** The programs, files and modules that it could not find. */
  missing: z.array(z.string()),
});

/** What the command did on a workspace that no agent touched. */
export type Control = z.output<typeof controlSchema>;

/** The control runs. Each runs on first use, and is undefined when the task has no such control. */
export interface ControlRuns {
  solution(): Promise<Control | undefined>;
  untouched(): Promise<Control | undefined>;
}

export function controlsOf(context: GradingContext, params: Params, run: CommandRun): ControlRuns {
  async function find(control: GradingContext): Promise<Control> {
    const found = await runGrader(control, params);
    const { report, exitCode, timedOut } = found;
    return {
      report,
      exitCode,
      timedOut,
      summary: summaryIn(found),
      missing: missingItems(found, control.workspace, params).map(({ name }) => name),
    };
  }

  // The host may have changed since a stored control ran, so reuse one only to confirm a clean pass.
  const resultsOf = ({ tests, unloaded, unfinished, tampered }: TestReport): string[] =>
    [
      ...tests.filter(({ isWork }) => !isWork).map(({ id, status }) => `${status} ${id}`),
      ...unloaded,
      ...unfinished,
      ...tampered,
    ].sort();
  function confirming(stored: unknown): Control | undefined {
    const { data } = controlSchema.safeParse(stored);
    const isClean = run.exitCode === 0 && !run.sawFailure && data?.exitCode === 0;
    return isClean && isDeepStrictEqual(resultsOf(data.report), resultsOf(run.report)) ? data : undefined;
  }

  return {
    solution: () => context.control('solution', find, confirming),
    untouched: () => context.control('untouched', find),
  };
}
