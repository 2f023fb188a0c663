import { z } from '@bench/core/spi';
import type { Converted } from '../../conversion/conversion.js';
import { taskIdOf } from '../../conversion/task-id.js';
import { agentOf, isClaudeMode } from './agent.js';
import { type Draft, Untranslatable } from './draft/draft.js';
import { dockerSchema, networkOf } from './draft/network.js';
import { noteDriver } from './draft/workspace.js';
import { limitsOf } from './limits.js';

const layer = {
  repeats: z.int().positive().nullish(),
  run_limits: z.unknown().optional(),
  driver: z.string().nullish(),
};

const variantSchema = z.strictObject({
  ...layer,
  variant_id: z.string().min(1),
  description: z.string().optional(),
  agent: z.unknown().optional(),
  initial_prompt: z.string().nullish(),
  initial_prompt_file: z.string().nullish(),
  prompt_mutations: z.array(z.unknown()).nullish(),
  template_sources: z.array(z.unknown()).nullish(),
});

const defaultsSchema = z.strictObject({
  ...layer,
  agent: z.looseObject({ by_type: z.record(z.string(), z.unknown()).nullish() }).nullish(),
  sandbox: z.strictObject({ driver: layer.driver, docker: dockerSchema }).nullish(),
  post_run: z.array(z.unknown()).nullish(),
});

const schema = z.strictObject({
  experiment_id: z.string().min(1),
  description: z.string().optional(),
  defaults: z.unknown().optional(),
  variants: z.array(z.unknown()).min(1),
});

const BEYOND_AN_ARM = ['initial_prompt', 'initial_prompt_file', 'prompt_mutations', 'template_sources'] as const;

const idOf = (name: string): string => (/^[A-Za-z0-9][\w.-]*$/.test(name) ? name : taskIdOf(name));

export function convertExperiment(data: unknown, draft: Draft, hasTasks: boolean): Converted {
  const experiment = draft.read(schema, data, '');
  const defaults = draft.read(defaultsSchema, experiment.defaults ?? {}, 'defaults', 'differs');
  noteDriver(defaults.driver, 'defaults.driver', draft);
  noteDriver(defaults.sandbox?.driver, 'defaults.sandbox.driver', draft);
  if (defaults.post_run?.length) draft.lost('defaults.post_run has no counterpart');

  const repeats = new Set<number>();
  const arms = experiment.variants.flatMap((value, index) => {
    const at = `variants[${index}]`;
    const variant = draft.read(variantSchema, value, at, 'differs');
    // An arm cannot set these keys. The variant is dropped, since without them its name would mislead.
    const beyond = BEYOND_AN_ARM.filter((key) => variant[key]?.length);
    if (beyond.length > 0) {
      draft.differs(`${at} (${variant.variant_id}) is left out: an arm cannot set ${beyond.join(' or ')}`);
      return [];
    }
    noteDriver(variant.driver, `${at}.driver`, draft);
    repeats.add(variant.repeats ?? defaults.repeats ?? 1);
    return {
      id: idOf(variant.variant_id),
      description: variant.description || undefined,
      network: armNetwork(variant.driver, defaults, draft),
      agent: agentOf(variant.agent, `${at}.agent`, draft),
      limits: limitsOf(variant.run_limits, `${at}.run_limits`, draft),
    };
  });
  if (arms.length === 0) throw new Untranslatable('each variant changes the prompt or the files, which an arm cannot');
  const trials = Math.max(...repeats);
  if (repeats.size > 1) draft.lost(`the variants' own repeats: every arm gets ${trials} trials`);

  const hasOtherHarness = arms.some(({ agent }) => agent?.harness && agent.harness !== 'claude-code');
  const id = idOf(experiment.experiment_id);
  return draft.finish(`experiments/${id}`, {
    'experiment.yaml': {
      id,
      description: experiment.description || undefined,
      tasks: hasTasks ? ['../../tasks'] : undefined,
      trials,
      defaults: {
        agent: defaultAgent(defaults.agent ?? {}, hasOtherHarness, draft),
        limits: limitsOf(defaults.run_limits, 'defaults.run_limits', draft),
      },
      arms,
    },
  });
}

/** Every imported task names its network, so only an arm can change it: the experiment's defaults would lose. */
function armNetwork(
  variantDriver: string | null | undefined,
  { driver, sandbox }: z.output<typeof defaultsSchema>,
  draft: Draft,
): 'open' | 'closed' | undefined {
  if (variantDriver === 'tempdir') return 'open';
  const settings = { driver: variantDriver ?? driver ?? sandbox?.driver, docker: sandbox?.docker };
  if (networkOf(settings, 'defaults.sandbox', draft) === 'open') return undefined;
  draft.differs('defaults.sandbox.docker.network: the arms close the network even for a task that sets its own');
  return 'closed';
}

function defaultAgent(
  { by_type, ...shared }: NonNullable<z.output<typeof defaultsSchema>['agent']>,
  hasOtherHarness: boolean,
  draft: Draft,
): Record<string, unknown> {
  const agent = agentOf(shared, 'defaults.agent', draft);
  const byHarness = new Map<string, object>(
    Object.entries(by_type ?? {}).map(([kind, settings]) => [
      kind,
      { ...agentOf(settings, `defaults.agent.by_type.${kind}`, draft, kind), harness: undefined },
    ]),
  );
  if (agent && hasOtherHarness && isClaudeMode(agent.permission_mode)) {
    const own = Object.entries(byHarness.get('claude-code') ?? {}).filter(([, value]) => value !== undefined);
    byHarness.set('claude-code', { permission_mode: agent.permission_mode, ...Object.fromEntries(own) });
    draft.lost(`defaults.agent.permission_mode on harnesses other than claude-code, which cannot enforce it`);
    agent.permission_mode = undefined;
  }
  return {
    ...agent,
    // coder-eval's own default.
    harness: agent?.harness ?? 'claude-code',
    by_harness: byHarness.size > 0 ? Object.fromEntries(byHarness) : undefined,
  };
}
