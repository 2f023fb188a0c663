import { join, normalize, sep } from 'node:path';
import { z } from '@bench/core/spi';
import { Untranslatable } from '../draft/draft.js';
import { patternOf } from '../draft/pattern.js';
import { type Criterion, rule } from './rule.js';
import { withRowVariables } from './shell.js';

export const SOLUTION = 'solution';

const GRADING = 'grading';
const MATCHER = 'match-output.mjs';
const SCORE_FILE = '.bench-score';
const TASK_DIR = /\$(?:TASK_DIR\b|\{TASK_DIR\})"?(?:\/([\w./-]+))?/g;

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

/** Copies what the command names under `$TASK_DIR`, and gives the variables that lead to it and to the reference. */
function folderVariables(command: string, { at, draft, hasSolution }: Criterion): string[] {
  const named = [...command.matchAll(TASK_DIR)].map(([, path = '.']) => normalize(path).replace(/\/$/, ''));
  if (named.some((path) => /^[./]*$/.test(path))) throw new Untranslatable('it uses all of $TASK_DIR');
  const env = [];
  if (named.length > 0) {
    const sources = named.map((path) => ({ path, copyOf: draft.locate(path, '$TASK_DIR') }));
    // Nests the copy as deep as the paths climb, so that `..` leads to the same files.
    const climbs = Math.max(...named.map((path) => path.split('/').filter((part) => part === '..').length));
    const home = join(GRADING, ...(climbs > 0 ? draft.dir.split(sep).slice(-climbs) : []));
    if (climbs > 0) draft.files.set(join(home, '.keep'), { text: '' });
    for (const { path, copyOf } of sources) draft.files.set(join(home, path), { copyOf });
    draft.lost(`${at}: the rest of $TASK_DIR; copy into ${home} whatever else ${named.join(' or ')} reads`);
    env.push(`TASK_DIR={{task_dir}}/${home}`);
  }
  if (hasSolution && (named.length > 0 || command.includes('REFERENCE_DIR'))) {
    env.push(`REFERENCE_DIR={{task_dir}}/${SOLUTION}`);
  }
  return env;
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
    const script = `PATH="$PWD/node_modules/.bin:$PATH"; ${filled.script}`;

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
