import { z } from 'zod';
import { containerPath } from '../../schema/sandbox.js';
import type { CommandResult, Evaluator, GradingContext, Verdict } from '../../spi/evaluator.js';
import { listed } from '../findings.js';
import { workspacePath } from '../params.js';
import { junitVerdict } from './junit.js';
import { ranNoTest } from './no-tests.js';
import { findTampering } from './protection.js';
import { clearReports } from './reports.js';
import { rewardVerdict, rewardVerdictIn } from './reward.js';

const OUTPUT_SHOWN = 4000;

/** The agent could write to HOME, from where npm takes a `script-shell`. */
const WITHOUT_USER_SETTINGS = { npm_config_userconfig: '/dev/null' };

const params = z
  .strictObject({
    run: z.array(z.string()).min(1),
    files: z.string().min(1).optional(),
    files_at: containerPath.optional(),
    timeout_seconds: z.number().positive().max(86_400).default(600),
    junit: workspacePath.optional(),
    reward: workspacePath.optional(),
    reward_dir: containerPath.optional(),
    reward_key: z.string().min(1).optional(),
    protect: z.union([z.boolean(), z.array(workspacePath)]).optional(),
  })
  .refine(({ junit, reward }) => !(junit && reward), { path: ['reward'], error: 'cannot stand beside junit' })
  .refine(({ junit, reward, reward_dir }) => !(reward_dir && (junit || reward)), {
    path: ['reward_dir'],
    error: 'cannot stand beside junit or reward',
  })
  .refine(({ files, files_at }) => files || !files_at, { path: ['files_at'], error: 'needs files' })
  .refine(({ reward, reward_dir, reward_key }) => !reward_key || reward_dir || reward?.endsWith('.json'), {
    path: ['reward_key'],
    error: 'needs a reward file whose name ends in .json',
  });

type Params = z.output<typeof params>;

/** The details are what the run's ending alone does not say. */
async function judge(context: GradingContext, given: Params, result: CommandResult): Promise<Verdict> {
  if (result.timedOut) return { passed: false, details: '' };
  if (given.reward) return rewardVerdict(context.readText(given.reward), given.reward, given.reward_key);
  if (given.reward_dir) return rewardVerdictIn(context, given.reward_dir, given.reward_key);
  if (given.junit) return junitVerdict(context, given.junit, result.exitCode === 0);
  if (result.exitCode === 0 && ranNoTest(`${result.stdout}\n${result.stderr}`)) {
    return { passed: false, details: 'no test ran' };
  }
  return { passed: result.exitCode === 0, details: '' };
}

export const command: Evaluator<Params> = {
  name: 'command',
  params,
  files: ({ files }) => ({ files }),
  containerPaths: ({ files_at, reward_dir }) => ({ files_at, reward_dir }),
  commands: ({ run }) => ({ run }),
  async evaluate(context, given) {
    const { run, files, files_at, timeout_seconds, junit, reward, reward_dir, protect } = given;
    const { paths, texts } = await findTampering(context, given);
    const report = junit ?? reward;
    if (files && !files_at) await context.overlay(files);
    const folders = { ...(reward_dir && { [reward_dir]: null }), ...(files && files_at && { [files_at]: files }) };
    const fresh = reward_dir || files_at ? folders : undefined;
    const env = protect === false ? {} : WITHOUT_USER_SETTINGS;

    const grade = async (restored: readonly string[]): Promise<Verdict> => {
      if (report) await clearReports(context, report);
      const result = await context.run(run, { timeoutSeconds: timeout_seconds, env, fresh });
      const exit = result.exitCode === null ? 'was ended by a signal' : `exited ${result.exitCode}`;
      const ending = `${run.join(' ')} ${result.timedOut ? `did not finish in ${timeout_seconds} s` : exit}`;
      const output = `${result.stdout}${result.stderr}`.trimEnd().slice(-OUTPUT_SHOWN);
      const verdict = await judge(context, given, result).catch((error: Error) => {
        throw new Error(`${ending}: ${error.message}\n${output}`.trimEnd(), { cause: error });
      });
      const lines = [
        verdict.details ? `${ending}: ${verdict.details}` : ending,
        restored.length > 0 && `run without the agent's changes to ${listed(restored, ', ')}`,
        output,
      ];
      return { ...verdict, details: lines.filter(Boolean).join('\n') };
    };
    return context.given.whileRestored(paths, grade, texts);
  },
};
