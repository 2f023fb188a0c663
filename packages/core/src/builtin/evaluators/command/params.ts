import { z } from 'zod';
import { containerPath } from '../../../spec/schema/sandbox.js';
import { workspacePath } from '../params.js';

const testIds = z.array(z.string().min(1));

export const params = z
  .strictObject({
    run: z.array(z.string()).min(1),
    files: z.string().min(1).optional(),
    files_at: containerPath.optional(),
    timeout_seconds: z.number().positive().max(86_400).default(600),
    fail_to_pass: testIds.optional(),
    pass_to_pass: testIds.optional(),
    tests: z.literal(false).optional(),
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
  })
  .refine((given) => !(namesTests(given) && (given.reward || given.reward_dir)), {
    path: ['fail_to_pass'],
    error: 'lists of tests cannot stand beside a reward',
  })
  .refine((given) => !(given.tests === false && (namesTests(given) || given.junit)), {
    path: ['tests'],
    error: 'cannot be false beside junit, fail_to_pass or pass_to_pass',
  });

export type Params = z.output<typeof params>;

export function namesTests(given: { fail_to_pass?: string[]; pass_to_pass?: string[] }): boolean {
  return Boolean(given.fail_to_pass?.length || given.pass_to_pass?.length);
}

/** The words of the command, including those inside a shell line. */
export function wordsOf({ run }: Pick<Params, 'run'>): string[] {
  return run
    .flatMap((word) => word.split(/[\s;&|"'()=]+/))
    .filter(Boolean)
    .map((word) => word.replace(/^\.\//, ''));
}

/** Whether a text, such as the prompt, has the name as a word of its own. */
export function mentions(text: string, name: string): boolean {
  for (let at = text.indexOf(name); name && at >= 0; at = text.indexOf(name, at + 1)) {
    if (!/[\w-]/.test(text.charAt(at - 1) + text.charAt(at + name.length))) return true;
  }
  return false;
}
