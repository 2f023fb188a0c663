import { DUMMY_KEY } from '../../host/keys.js';
import type { RunContext } from '../../host/run-context.js';
import type { MockJudge } from '../../spec/schema/judge.js';
import type { MockStep } from '../../spec/schema/mock.js';
import type { ScriptedServer } from '../../spec/spi/mock.js';
import type { EvaluatorModel, ModelAccess } from '../../spec/spi/model-access.js';
import type { Judging } from '../../spec/stored/tokens.js';
import type { Trial } from '../context/trial.js';
import { Meter, withTotal } from '../events/meter.js';

/** Gives evaluators their model for one grading. `close` returns the usage, or null if no model replied. */
export function openModelAccess(
  { task, env, redactor }: Trial,
  { mockLlm, pricing }: Pick<RunContext, 'mockLlm' | 'pricing'>,
): { access: ModelAccess; close(): Promise<Judging | null> } {
  const servers: ScriptedServer[] = [];
  let meter: Meter | undefined;

  async function endpointOf({
    name,
    wire,
    url,
    keyVariable,
  }: EvaluatorModel): Promise<{ url: string; apiKey: string }> {
    if (mockLlm) {
      if (!task.mock_judge) throw new Error('the task has no mock_judge for the scripted model to play');
      const server = await mockLlm.serve({ steps: [stepOf(task.mock_judge)], wire, call: () => undefined });
      servers.push(server);
      return { url: server.url, apiKey: DUMMY_KEY };
    }
    const apiKey = keyVariable ? env[keyVariable]?.trim() : DUMMY_KEY;
    if (!apiKey) throw new Error(`${keyVariable} is not set, so ${name} has no key`);
    return { url, apiKey };
  }

  return {
    access: {
      mock: Boolean(mockLlm),
      redact: (text) => redactor.text(text),
      connect: async (model) => ({
        ...(await endpointOf(model)),
        record(tokens) {
          meter ??= new Meter(pricing);
          meter.addUsage({ tokens: tokens && withTotal(tokens), cost_usd: null, model: model.name });
        },
      }),
    },
    async close() {
      await Promise.all(servers.map((server) => server.close()));
      if (!meter) return null;
      const { tokens, cost_usd, usage_complete } = meter.spending;
      return usage_complete ? { tokens, cost_usd } : { tokens: null, cost_usd: null };
    },
  };
}

function stepOf(canned: MockJudge): MockStep {
  if (!('score' in canned)) return canned;
  const { score, feedback = 'A scripted verdict.', usage } = canned;
  return { say: JSON.stringify({ feedback, score }), usage };
}
