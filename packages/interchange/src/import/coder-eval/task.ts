import { statSync } from 'node:fs';
import { z } from '@bench/core/spi';
import { isInside, realPath } from '@bench/core/system';
import type { Converted } from '../../conversion/conversion.js';
import { taskIdOf } from '../task-file.js';
import { agentOf } from './agent.js';
import { SOLUTION } from './criteria/command.js';
import { criterionSchema, evaluationOf } from './criteria/index.js';
import { datasetTasks } from './dataset.js';
import { textOf } from './documents.js';
import { type Draft, Untranslatable } from './draft/draft.js';
import { workspaceOf } from './draft/workspace.js';
import { limitsOf } from './limits.js';
import { preRunSchema, setupOf } from './setup-hook.js';

const section = z.unknown().optional();

const schema = z.strictObject({
  task_id: z.string().min(1),
  description: z.string().optional(),
  tags: z.array(z.string().min(1)).optional(),
  skip: z.boolean().optional(),
  initial_prompt: z.string().nullish(),
  initial_prompt_file: z.string().nullish(),
  success_criteria: z.array(criterionSchema).min(1),
  reference: z.strictObject({ directory: z.string().trim() }).nullish(),
  simulation: z.object({ enabled: z.boolean().optional() }).nullish(),
  pre_run: preRunSchema,
  agent: section,
  sandbox: section,
  run_limits: section,
  dataset: section,
});

export function convertTask(data: unknown, draft: Draft): Converted {
  const task = draft.read(schema, data, '');
  if (task.skip) throw new Untranslatable('it is marked skip: true');
  if (task.simulation?.enabled) throw new Untranslatable('it is a dialog with a simulated user, which bench lacks');

  const agent = agentOf(task.agent, 'agent', draft);
  const file = task.initial_prompt_file;
  const given = file ? textOf(draft.locate(file, 'initial_prompt_file')).trim() : task.initial_prompt;
  const prompt = given || (agent?.harness === 'none' ? 'No agent runs.' : undefined);
  if (!prompt) throw new Untranslatable('it has neither initial_prompt nor initial_prompt_file');

  const { template, repo, network } = workspaceOf(task.sandbox, draft);
  if (network === 'closed' && agent?.allowed_tools?.includes('WebSearch')) {
    draft.lost('agent.allowed_tools: WebSearch is left out, since the network is closed');
    agent.allowed_tools = agent.allowed_tools.filter((name) => name !== 'WebSearch');
  }
  if (task.reference) copySolution(task.reference.directory, draft);
  const id = taskIdOf(task.task_id);
  const common = {
    id,
    description: task.description,
    tags: task.tags,
    prompt,
    workspace: template && { template },
    setup: setupOf(repo, task.pre_run, draft),
    solution: task.reference ? SOLUTION : undefined,
    network,
    agent,
    limits: limitsOf(task.run_limits, 'run_limits', draft),
  };
  const grading = { draft, hasSolution: Boolean(task.reference) };
  return draft.finish(
    `tasks/${id}`,
    task.dataset
      ? datasetTasks(task.dataset, common, task.success_criteria, grading)
      : { 'task.yaml': { ...common, evaluation: evaluationOf(task.success_criteria, grading) } },
  );
}

function copySolution(directory: string, draft: Draft): void {
  const copyOf = draft.locate(directory, 'reference.directory');
  if (!statSync(copyOf).isDirectory()) throw new Untranslatable(`its reference, ${directory}, is no folder`);
  if (isInside(copyOf, realPath(draft.file))) throw new Untranslatable(`its reference, ${directory}, holds the task`);
  draft.files.set(SOLUTION, { copyOf });
}
