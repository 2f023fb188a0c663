import { join } from 'node:path';
import { BenchError } from '@bench/core/system';
import { quote } from 'shlex';
import { globSync } from 'tinyglobby';
import type { FileContent } from '../../conversion/conversion.js';
import { SOLUTION_DIR, TESTS_DIR, withoutCanary } from '../../conversion/harbor-layout.js';
import { type Script, scriptIn, verifierOf } from './scripts.js';
import type { Source } from './source.js';

type Step = Source['config']['steps'][number];

/** What the agent is asked, and how that is graded and solved. */
export interface Assignment {
  prompt: string;
  follow_ups?: object[];
  evaluation: object[];
  timeout_seconds: number | undefined;
  solver?: string[];
  files: Record<string, FileContent>;
  /** The text of each test script. */
  testScripts: string[];
  /** The ways in which it may grade differently. */
  losses: string[];
}

function instructionIn(source: Source, path: string): string {
  const prompt = withoutCanary(source.read(path));
  if (prompt.trim() === '') throw new BenchError(`${path} is empty`);
  return prompt;
}

export function assignmentOf(source: Source): Assignment {
  const { agent, verifier, solution, steps } = source.config;
  if (steps.length > 0) return inSteps(source);
  const prompt = instructionIn(source, 'instruction.md');
  const tests = scriptIn(source, 'tests/test.sh', TESTS_DIR, verifier.env);
  const solver = source.has('solution/solve.sh')
    ? scriptIn(source, 'solution/solve.sh', SOLUTION_DIR, solution.env)
    : undefined;
  return {
    prompt,
    evaluation: [verifierOf(tests.run, 'tests', verifier.timeout_sec)],
    timeout_seconds: agent.timeout_sec,
    solver: solver?.run,
    files: { ...tests.files, ...solver?.files },
    testScripts: [source.read('tests/test.sh')],
    losses: [],
  };
}

/** The first step is the prompt and the others are follow-ups. The last step's tests grade the end. */
function inSteps(source: Source): Assignment {
  const { agent, verifier, steps, multi_step_reward_strategy } = source.config;
  const preparing = steps.slice(1).find(({ name }) => source.has(`steps/${name}/workdir`));
  if (preparing)
    throw new BenchError(`its step ${preparing.name} has a workdir, and bench adds no files between messages`);
  const parts = steps.map((step, index) => {
    const { run, files, script } = testsOf(source, step);
    const counts = multi_step_reward_strategy === 'mean' || index === steps.length - 1;
    const evaluator = verifierOf(run, `tests/${step.name}`, step.verifier.timeout_sec ?? verifier.timeout_sec);
    const evaluation = [{ ...evaluator, ...(!counts && { weight: 0, required: false }) }];
    return { prompt: instructionIn(source, `steps/${step.name}/instruction.md`), evaluation, files, script };
  });
  const follow_ups = parts.flatMap(({ prompt, evaluation }, index) => [
    { ...(index > 0 && { prompt }), ...(index < parts.length - 1 && { evaluation }) },
  ]);
  const timeouts = steps.map((step) => step.agent.timeout_sec ?? agent.timeout_sec ?? Number.NaN);
  const solver = solverOf(source);
  return {
    prompt: parts[0]?.prompt ?? '',
    follow_ups: parts.length > 1 ? follow_ups : undefined,
    evaluation: parts.at(-1)?.evaluation ?? [],
    timeout_seconds: timeouts.reduce((sum, seconds) => sum + seconds) || undefined,
    solver: solver?.run,
    files: Object.assign({}, ...parts.map(({ files }) => files), solver?.files),
    testScripts: parts.map(({ script }) => script),
    losses: [
      ...(source.has(`steps/${steps[0]?.name}/workdir/setup.sh`)
        ? ["what the first step's setup.sh starts: it runs when the image is built"]
        : []),
      ...steps.flatMap((step, index) => lossesOf(step, index === steps.length - 1)),
    ],
  };
}

/** The shared tests with the step's own laid over them, in a folder for that step alone. */
function testsOf(source: Source, { name, verifier }: Step): Script & { script: string } {
  const own = `steps/${name}/tests`;
  const path = source.has(`${own}/test.sh`) ? `${own}/test.sh` : 'tests/test.sh';
  const { run } = scriptIn(source, path, TESTS_DIR, { ...source.config.verifier.env, ...verifier.env });
  const copies = ['tests', own].flatMap((folder) =>
    globSync('**', { cwd: join(source.dir, folder), dot: true, followSymbolicLinks: false }).map((file) => [
      `tests/${name}/${file}`,
      { copyOf: join(source.dir, folder, file) },
    ]),
  );
  const script = source.read(path);
  return {
    run,
    script,
    files: { ...Object.fromEntries(copies), [`tests/${name}/test.sh`]: { text: script, executable: true } },
  };
}

/** Runs each step's solve.sh in turn, with that step's files where the script expects them. */
function solverOf(source: Source): Script | undefined {
  const { steps, solution } = source.config;
  const folders = steps.map(({ name }) =>
    source.has(`steps/${name}/solution`) ? `steps/${name}/solution` : 'solution',
  );
  if (!folders.every((folder) => source.has(`${folder}/solve.sh`))) return undefined;
  const scripts = folders.map((folder, index) => {
    const { run, files } = scriptIn(source, `${folder}/solve.sh`, SOLUTION_DIR, solution.env);
    const line = `cp -R ${SOLUTION_DIR}/.${index + 1}/. ${SOLUTION_DIR} && ${run.map(quote).join(' ')}`;
    return {
      line,
      files: Object.entries(files).map(([path, content]) => [
        `solution/.${index + 1}${path.slice(folder.length)}`,
        content,
      ]),
    };
  });
  return {
    run: ['sh', '-c', scripts.map(({ line }) => line).join('\n')],
    files: Object.fromEntries(scripts.flatMap(({ files }) => files)),
  };
}

function lossesOf({ name, agent, verifier, min_reward, healthcheck }: Step, isLast: boolean): string[] {
  const others = (table: string, settings: object): string[] =>
    Object.keys(settings).flatMap((key) =>
      ['timeout_sec', 'env'].includes(key) ? [] : `${table}.${key} of the step ${name}`,
    );
  return [
    ...(min_reward !== undefined && !isLast
      ? [`min_reward of the step ${name}: the later steps are run all the same`]
      : []),
    ...(healthcheck === undefined ? [] : [`the health check of the step ${name}`]),
    ...others('agent', agent),
    ...others('verifier', verifier),
  ];
}
