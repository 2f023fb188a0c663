import { z } from '@bench/core/spi';
import type { Draft } from './draft/draft.js';
import type { Repo } from './draft/workspace.js';

const HOOK = 'setup.mjs';

export const preRunSchema = z
  .array(
    z.strictObject({
      command: z.string(),
      timeout: z.number().positive().default(30),
      fail_on_error: z.boolean().default(true),
    }),
  )
  .nullish();

/** Writes a hook that clones the repository and runs the `pre_run` commands, if there is either. */
export function setupOf(
  repo: Repo | undefined,
  preRun: z.output<typeof preRunSchema>,
  draft: Draft,
): string | undefined {
  const steps = [
    ...(repo ? [{ run: ['git', 'clone', '--', repo.url, 'repo'], seconds: 60 }] : []),
    ...(repo?.commit ? [{ run: ['git', '-C', 'repo', 'checkout', repo.commit, '--'], seconds: 30 }] : []),
    ...(preRun ?? []).map(({ command, timeout, fail_on_error }) => ({
      run: ['sh', '-c', command],
      seconds: timeout,
      mayFail: fail_on_error ? undefined : true,
    })),
  ];
  if (steps.length === 0) return undefined;
  if (steps.reduce((total, { seconds }) => total + seconds, 0) > 30) {
    draft.lost(`the time allowed for ${repo ? 'the clone and ' : ''}pre_run: ${HOOK} has 30 s in all`);
  }
  draft.files.set(HOOK, {
    text: `import { spawnSync } from 'node:child_process';

const steps = [
${steps.map((step) => `  ${JSON.stringify(step)},`).join('\n')}
];

export default function setup({ workspace }) {
  for (const { run, seconds, mayFail } of steps) {
    const { status } = spawnSync(run[0], run.slice(1), { cwd: workspace, stdio: 'inherit', timeout: seconds * 1000 });
    if (status !== 0 && !mayFail) throw new Error(\`\${run.join(' ')} failed\`);
  }
}
`,
  });
  return HOOK;
}
