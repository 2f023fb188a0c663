import type { TaskInput } from '@bench/core';
import { z } from '@bench/core/spi';
import type { Draft } from './draft/draft.js';

/** coder-eval's own defaults. */
const DEFAULT_MODEL = 'anthropic.claude-sonnet-4-6';
const DEFAULT_TURNS = 8;

const schema = z.strictObject({
  enabled: z.literal(true),
  model: z.string().default(DEFAULT_MODEL),
  persona: z.string().min(1),
  goal: z.string().min(1),
  constraints: z.array(z.string()).default([]),
  max_turns: z.int().min(1).max(100).default(DEFAULT_TURNS),
  stop_token: z.string().default('<<<END>>>'),
  stop_on_criteria_pass: z.boolean().optional(),
  check_criteria: z.string().optional(),
  n_trials: z.int().default(1),
});

export const simulationSchema = z.looseObject({ enabled: z.boolean().optional() }).nullish();

export function userOf(simulation: z.output<typeof simulationSchema>, draft: Draft): TaskInput['user'] {
  if (!simulation?.enabled) return undefined;
  const { model, persona, goal, constraints, max_turns, stop_token, ...rest } = draft.read(
    schema,
    simulation,
    'simulation',
    'differs',
  );
  // coder-eval counts the first prompt among the turns.
  if (max_turns === 1) return undefined;
  if (rest.stop_on_criteria_pass)
    draft.differs('simulation.stop_on_criteria_pass: the work is graded when the user is done');
  if (rest.n_trials > 1) draft.lost(`simulation.n_trials: run with --trials ${rest.n_trials}`);
  const claude = /^(?:\w+\.)?(?:anthropic\.)?(claude-.*?)(?:-v\d+(?::\d+)?)?$/.exec(model)?.[1];
  if (!claude)
    draft.differs(`simulation.model: judge.model plays the user, until user.model names ${model} as PROVIDER/NAME`);
  const rules = [
    ...constraints,
    ...([goal, ...constraints].some((text) => text.includes(stop_token))
      ? [`Where you are told to write ${stop_token}, be done instead.`]
      : []),
  ];
  return {
    persona: persona.trim(),
    goal: [
      goal.trim(),
      ...(rules.length > 0 ? ['', 'Keep to these rules:'] : []),
      ...rules.map((rule) => `- ${rule.trim()}`),
    ].join('\n'),
    max_exchanges: max_turns - 1,
    model: claude && `anthropic/${claude}`,
  };
}
