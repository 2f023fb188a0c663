import { realpathSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { BenchError } from '@bench/core/system';
import { globSync } from 'tinyglobby';
import type { Converted, FileContent } from '../../conversion/conversion.js';
import { REWARD_DIR, SOLUTION_DIR, TESTS_DIR, withoutCanary } from '../../conversion/harbor-layout.js';
import { taskIdOf, unlessEmpty, yamlFile } from '../task-file.js';
import { DOCKERFILE, imageOf } from './image.js';
import { lossesOf } from './losses.js';
import { networkOf } from './network.js';
import { openSource, type Source } from './source.js';
import { variablesOf } from './variables.js';

const SKILLS = 'environment/skills';

/** @throws BenchError, with the reason why the task cannot be converted */
export async function convertTask(dir: string): Promise<Converted> {
  const source = openSource(dir);
  const { task, metadata, agent, verifier, environment, solution, steps } = source.config;
  if (steps.length > 0) {
    throw new BenchError(`it has the steps ${steps.map(({ name }) => name).join(', ')}, and a task has one prompt`);
  }
  if (environment.os !== 'linux') throw new BenchError(`it needs a ${environment.os} container`);
  const prompt = withoutCanary(source.read('instruction.md'));
  if (prompt.trim() === '') throw new BenchError('instruction.md is empty');

  const id = taskIdOf(basename(dir));
  const image = await imageOf(source, id);
  const tests = scriptIn(source, 'tests/test.sh', TESTS_DIR, verifier.env);
  const solver = source.has('solution/solve.sh')
    ? scriptIn(source, 'solution/solve.sh', SOLUTION_DIR, solution.env)
    : undefined;
  const hasSkills = bringsSkills(source);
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
      container: image.name,
      workdir,
      from_image: true,
      root: true,
      cpus: environment.cpus,
      memory_mb: environment.memory_mb ?? environment.memory,
      env: unlessEmpty(variablesOf(environment.env).values),
    },
    network,
    agent: unlessEmpty({ ...kept.agent, plugins: hasSkills ? [SKILLS] : undefined }),
    limits: unlessEmpty({ ...kept.limits, timeout_seconds: agent.timeout_sec }),
    ...(solver && { solution: 'solution', solution_at: SOLUTION_DIR, solution_run: solver.run }),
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
    'task.yaml': yamlFile(data, `the Harbor task ${basename(dir)}. Run image.sh once, to get its image`, notes),
    'instruction.md': { text: prompt },
    ...image.files,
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

/** SkillsBench's Dockerfiles copy the folder into root's home, where no agent of bench would look. */
function bringsSkills({ dir, config, has, read }: Source): boolean {
  const isGiven =
    config.environment.skills_dir !== undefined ||
    (has(DOCKERFILE) && /^\s*COPY\s+(--\S+\s+)*(\.\/)?skills\/?\s+\S*\/\.\S*skills?\/?\s*$/im.test(read(DOCKERFILE)));
  return isGiven && globSync(`${SKILLS}/*/SKILL.md`, { cwd: dir }).length > 0;
}
