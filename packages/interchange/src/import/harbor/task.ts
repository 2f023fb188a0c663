import { basename, posix } from 'node:path';
import { BenchError } from '@bench/core/system';
import type { Converted, FileContent } from '../../conversion/conversion.js';
import { SOLUTION_DIR } from '../../conversion/harbor-layout.js';
import { taskIdOf } from '../../conversion/task-id.js';
import { unlessEmpty, yamlFile } from '../task-file.js';
import { imageOf } from './image.js';
import { lossesOf } from './losses.js';
import { mcpServersOf } from './mcp.js';
import { networkOf } from './network.js';
import { SKILLS_DIR, skillsOf } from './skills.js';
import { openSource } from './source.js';
import { assignmentOf } from './steps.js';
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
  const { task, metadata, environment } = source.config;
  if (environment.os !== 'linux') throw new BenchError(`it needs a ${environment.os} container`);
  const assignment = assignmentOf(source);
  const { solver } = assignment;

  const id = taskIdOf(basename(dir));
  const image = imageOf(source);
  const mcp = mcpServersOf(source);
  const skills = skillsOf(source);
  const hasSkills = Object.keys(skills).length > 0;
  const { network, ...networkLosses } = networkOf(source.config);
  const notes = lossesOf(source, { assignment, hasSkills, servers: mcp.losses, ...networkLosses });
  const kept = metadata.bench;
  const tags = new Set([...(task.keywords ?? []), ...(metadata.tags ?? []), metadata.difficulty].filter(Boolean));
  const workdir = environment.workdir && posix.resolve('/', environment.workdir);
  const data = {
    id,
    suite: kept.suite ?? (metadata.category || undefined),
    description: task.description || undefined,
    tags: tags.size > 0 ? [...tags] : undefined,
    prompt_file: 'instruction.md',
    follow_ups: assignment.follow_ups,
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
    agent: unlessEmpty({
      ...kept.agent,
      plugins: hasSkills ? [SKILLS_DIR] : undefined,
      mcp_servers: unlessEmpty(mcp.servers),
    }),
    limits: unlessEmpty({ ...kept.limits, timeout_seconds: assignment.timeout_seconds }),
    ...(solver && { solution: 'solution', solution_at: SOLUTION_DIR, solution_run: [...LOGGED, ...solver] }),
    evaluation: assignment.evaluation,
    min_pass_rate: kept.min_pass_rate,
    mock: kept.mock,
  };
  const files: Record<string, FileContent> = {
    'task.yaml': yamlFile(data, `the Harbor task ${basename(dir)}`, notes),
    'instruction.md': { text: assignment.prompt },
    ...image.files,
    ...skills,
    ...assignment.files,
  };
  const placed = Object.entries(files).map(([name, content]) => [`${id}/${name}`, content]);
  return { path: id, source: dir, files: Object.fromEntries(placed), notes };
}
