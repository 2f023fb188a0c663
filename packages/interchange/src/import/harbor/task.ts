import { realpathSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { BenchError } from '@bench/core/system';
import type { Converted, FileContent } from '../../conversion/conversion.js';
import { REWARD_DIR, SOLUTION_DIR, TESTS_DIR, withoutCanary } from '../../conversion/harbor-layout.js';
import { taskIdOf } from '../../conversion/task-id.js';
import { unlessEmpty, yamlFile } from '../task-file.js';
import { imageOf } from './image.js';
import { lossesOf } from './losses.js';
import { networkOf } from './network.js';
import { SKILLS_DIR, skillsOf } from './skills.js';
import { openSource, type Source } from './source.js';
import { variablesOf } from './variables.js';

/**
 * Runs a command with its output in a file, as Harbor runs a solution. A server that it starts would die on its first
 * write to a pipe, once the command has ended.
 */
const LOGGED = [
  'sh',
  '-c',
  'log=/logs/agent/oracle.txt; mkdir -p /logs/agent; "$@" >$log 2>&1; status=$?; cat $log; exit $status',
  'sh',
];

/** @throws BenchError, with the reason why the task cannot be converted */
export function convertTask(dir: string): Converted {
  const source = openSource(dir);
  const { task, metadata, agent, verifier, environment, solution, steps } = source.config;
  if (steps.length > 0) {
    throw new BenchError(`it has the steps ${steps.map(({ name }) => name).join(', ')}, and a task has one prompt`);
  }
  if (environment.os !== 'linux') throw new BenchError(`it needs a ${environment.os} container`);
  const prompt = withoutCanary(source.read('instruction.md'));
  if (prompt.trim() === '') throw new BenchError('instruction.md is empty');

  const id = taskIdOf(basename(dir));
  const image = imageOf(source);
  const tests = scriptIn(source, 'tests/test.sh', TESTS_DIR, verifier.env);
  const solver = source.has('solution/solve.sh')
    ? scriptIn(source, 'solution/solve.sh', SOLUTION_DIR, solution.env)
    : undefined;
  const skills = skillsOf(source);
  const hasSkills = Object.keys(skills).length > 0;
  const { network, ...networkLosses } = networkOf(source.config);
  const notes = lossesOf(source, { prompt, hasSkills, ...networkLosses });
  const kept = metadata.bench;
  const tags = new Set([...(task.keywords ?? []), ...(metadata.tags ?? []), metadata.difficulty].filter(Boolean));
  const workdir = environment.workdir && posix.resolve('/', environment.workdir);
  const data = {
    id,
    suite: kept.suite ?? (metadata.category || undefined),
    description: task.description || undefined,
    tags: tags.size > 0 ? [...tags] : undefined,
    prompt_file: 'instruction.md',
    sandbox: {
      ...image.sandbox,
      workdir,
      from_image: true,
      root: true,
      keep_processes: true,
      cpus: environment.cpus,
      memory_mb: environment.memory_mb ?? environment.memory,
      env: unlessEmpty(variablesOf(environment.env).values),
    },
    network,
    agent: unlessEmpty({ ...kept.agent, plugins: hasSkills ? [SKILLS_DIR] : undefined }),
    limits: unlessEmpty({ ...kept.limits, timeout_seconds: agent.timeout_sec }),
    ...(solver && { solution: 'solution', solution_at: SOLUTION_DIR, solution_run: [...LOGGED, ...solver.run] }),
    evaluation: [
      {
        name: 'command',
        params: {
          run: tests.run,
          files: 'tests',
          files_at: TESTS_DIR,
          reward_dir: REWARD_DIR,
          timeout_seconds: verifier.timeout_sec,
          // Harbor's tests see the container as the agent left it.
          protect: false,
        },
      },
    ],
    min_pass_rate: kept.min_pass_rate,
    mock: kept.mock,
  };
  const files: Record<string, FileContent> = {
    'task.yaml': yamlFile(data, `the Harbor task ${basename(dir)}`, notes),
    'instruction.md': { text: prompt },
    ...image.files,
    ...skills,
    ...tests.files,
    ...solver?.files,
  };
  const placed = Object.entries(files).map(([name, content]) => [`${id}/${name}`, content]);
  return { path: id, source: dir, files: Object.fromEntries(placed), notes };
}

/** The command and files for a script. One without a shebang runs in bash, as it does under Harbor. */
function scriptIn(source: Source, path: string, place: string, env: Record<string, string>) {
  const text = source.read(path);
  const folder = posix.dirname(path);
  const [, program = 'bash', argument] = /^#![ \t]*(\S+)[ \t]*(.*\S)?/.exec(text) ?? [];
  const variables = Object.entries(variablesOf(env).values).map(([name, value]) => `${name}=${value}`);
  const run = [
    ...(variables.length > 0 ? ['env', ...variables] : []),
    ...(argument ? [program, argument] : [program]),
    posix.join(place, posix.basename(path)),
  ];
  const files: Record<string, FileContent> = {
    [folder]: { copyOf: realpathSync(join(source.dir, folder)) },
    [path]: { text, executable: true },
  };
  return { run, files };
}
