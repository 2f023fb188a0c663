import { z } from '@bench/core/spi';
import { commandNeeds } from '../commands/needs.js';
import { pathSetting } from '../commands/search-path.js';
import { patternOf } from '../draft/pattern.js';
import { type Criterion, rule } from './rule.js';
import { withRowVariables } from './shell.js';

export const SOLUTION = 'solution';

const GRADING = 'grading';
const MATCHER = 'match-output.mjs';
const SCORE_FILE = '.bench-score';

const MATCHER_SOURCE = `// Usage: node ${MATCHER} EXIT_CODE exact|contains|regex|score|any=EXPECTED SCRIPT
import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';

const [exitCode, rule, script] = process.argv.slice(2);
const [mode, expected] = rule.split(/=(.*)/s);
const result = spawnSync('sh', ['-c', script], { encoding: 'utf8', maxBuffer: 2 ** 28 });
const output = (result.stdout ?? '').replace(/\\r\\n?/g, '\\n');
console.log(\`\${output}\${result.stderr ?? ''}\`);
const exited = result.status === Number(exitCode);

if (mode === 'score') {
  const score = Number(output.split('\\n')[0]);
  rmSync('${SCORE_FILE}', { force: true, recursive: true });
  writeFileSync('${SCORE_FILE}', String(exited && Number.isFinite(score) ? Math.min(1, Math.max(0, score)) : 0));
} else {
  const matches = {
    any: () => true,
    exact: () => output.trim() === expected.trim(),
    contains: () => output.includes(expected.trim()),
    regex: () => new RegExp(expected).test(output),
  };
  process.exitCode = exited && matches[mode]() ? 0 : 1;
}
`;

/** Copies the files that the command needs, and gives the variables that lead to them and to the reference. */
function folderVariables(command: string, { at, draft, hasSolution }: Criterion): string[] {
  const { settings, variables, scriptVariables } = commandNeeds(command, GRADING, draft);
  for (const name of [...variables, ...scriptVariables]) {
    draft.differs(`${at}: it reads $${name}, and a grader gets none of your variables`);
  }
  const mayCompare = hasSolution && (settings.length > 0 || command.includes('REFERENCE_DIR'));
  return mayCompare ? [...settings, `REFERENCE_DIR={{task_dir}}/${SOLUTION}`] : settings;
}

export const runCommand = rule(
  {
    command: z.string().min(1),
    timeout: z.number().positive().default(30),
    expected_exit_code: z.int().default(0),
    expected_stdout: z.string().nullish(),
    stdout_match: z.enum(['exact', 'contains', 'regex']).default('exact'),
    score_from_stdout: z.boolean().default(false),
    read_only: z.boolean().optional(),
  },
  (keys, criterion) => {
    const { expected_exit_code, expected_stdout, score_from_stdout: scored } = keys;
    const mode = scored ? 'score' : typeof expected_stdout === 'string' ? keys.stdout_match : 'any';
    const expected = mode === 'regex' ? patternOf(expected_stdout ?? '') : (expected_stdout ?? '');
    const filled = withRowVariables(keys.command, criterion);
    const env = [...folderVariables(keys.command, criterion), ...filled.env];
    const script = `${pathSetting(criterion.hasVenv)} ${filled.script}`;

    const plain = mode === 'any' && expected_exit_code === 0;
    if (!plain) criterion.draft.files.set(MATCHER, { text: MATCHER_SOURCE });
    const run = plain
      ? ['sh', '-c', script]
      : ['node', `{{task_dir}}/${MATCHER}`, String(expected_exit_code), `${mode}=${expected}`, script];
    const params = {
      run: env.length > 0 ? ['env', ...env, ...run] : run,
      timeout_seconds: keys.timeout,
      reward: scored ? SCORE_FILE : undefined,
      // coder-eval grades the workspace as the agent left it.
      protect: false,
    };
    return [{ name: 'command', params, threshold: scored ? criterion.threshold : undefined }];
  },
);
