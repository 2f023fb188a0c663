import { z } from '@bench/core/spi';
import type { Converted } from '../../conversion/conversion.js';
import { taskIdOf } from '../../conversion/task-id.js';
import { agentOf } from './agent.js';
import { requireFolderVariables } from './commands/needs.js';
import { SOLUTION } from './criteria/command.js';
import { criterionSchema, evaluationOf } from './criteria/index.js';
import { datasetTasks } from './dataset.js';
import { textOf } from './documents.js';
import { type Draft, Untranslatable } from './draft/draft.js';
import { workspaceOf } from './draft/workspace.js';
import { limitsOf } from './limits.js';
import { prepareOf, preRunSchema } from './prepare.js';
import { referenceOf, referenceSchema } from './reference.js';
import { simulationSchema, userOf } from './simulation.js';

const section = z.unknown().optional();

const schema = z.strictObject({
  task_id: z.string().min(1),
  description: z.string().optional(),
  tags: z.array(z.string().min(1)).optional(),
  skip: z.boolean().optional(),
  initial_prompt: z.string().nullish(),
  initial_prompt_file: z.string().nullish(),
  success_criteria: z.array(criterionSchema).min(1),
  reference: referenceSchema,
  simulation: simulationSchema,
  pre_run: preRunSchema,
  agent: section,
  sandbox: section,
  run_limits: section,
  dataset: section,
});

export function convertTask(data: unknown, draft: Draft): Converted {
  const task = draft.read(schema, data, '');
  if (task.skip) throw new Untranslatable('it is marked skip: true');
  const user = userOf(task.simulation, draft);

  const agent = agentOf(task.agent, 'agent', draft);
  const file = task.initial_prompt_file;
  const given = file ? textOf(draft.locate(file, 'initial_prompt_file')).trim() : task.initial_prompt;
  const prompt = given || (agent?.harness === 'none' ? 'No agent runs.' : undefined);
  if (!prompt) {
    const why = task.simulation?.enabled ? ", and bench's simulated user does not write the first message" : '';
    throw new Untranslatable(`it has neither initial_prompt nor initial_prompt_file${why}`);
  }

  const graders = task.success_criteria.filter(({ type, enabled }) => type === 'run_command' && enabled);
  const commands = [...(task.pre_run ?? []), ...graders].map(({ command }) => String(command));
  requireFolderVariables(commands, draft);

  const workspace = workspaceOf(task.sandbox, draft);
  const { template, network } = workspace;
  if (network === 'closed' && agent?.allowed_tools?.includes('WebSearch')) {
    draft.lost('agent.allowed_tools: WebSearch is left out, since the network is closed');
    agent.allowed_tools = agent.allowed_tools.filter((name) => name !== 'WebSearch');
  }
  const reference = referenceOf(task.reference, draft);
  const id = taskIdOf(task.task_id);
  const common = {
    id,
    description: task.description,
    tags: task.tags,
    prompt,
    user,
    workspace: template && { template },
    prepare: prepareOf(workspace, task.pre_run, draft),
    solution: reference.hasSolution ? SOLUTION : undefined,
    network,
    agent,
    limits: limitsOf(task.run_limits, 'run_limits', draft, 1 + (user?.max_exchanges ?? 0)),
  };
  const grading = { draft, ...reference, hasVenv: workspace.pythonPackages.length > 0 };
  return draft.finish(
    `tasks/${id}`,
    task.dataset
      ? datasetTasks(task.dataset, common, task.success_criteria, grading)
      : { 'task.yaml': { ...common, evaluation: evaluationOf(task.success_criteria, grading) } },
  );
}
