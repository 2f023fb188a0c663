import { withTotal } from '../events/tally.js';
import { DUMMY_KEY } from '../host/keys.js';
import type { Judging } from '../records/judging.js';
import type { MockJudge } from '../schema/judge.js';
import type { MockStep } from '../schema/mock.js';
import type { ScriptedServer } from '../spi/mock.js';
import type { EvaluatorModel, ModelAccess } from '../spi/model-access.js';
import type { Tokens } from '../spi/usage.js';
import type { Trial } from '../trial/trial.js';

interface Reply {
  tokens: Tokens | null;
  cost: number | null;
}

/** For one grading. `close` tells what was used; null when no model replied to an evaluator. */
export function openModelAccess({ host, task }: Trial): { access: ModelAccess; close(): Promise<Judging | null> } {
  const servers: ScriptedServer[] = [];
  const replies: Reply[] = [];

  async function reach({ name, wire, url, keyVariable }: EvaluatorModel): Promise<{ url: string; apiKey: string }> {
    if (host.mockLlm) {
      if (!task.mock_judge) throw new Error('the task has no mock_judge for the scripted model to play');
      const server = await host.mockLlm.serve({ steps: [stepOf(task.mock_judge)], wire, call: () => undefined });
      servers.push(server);
      return { url: server.url, apiKey: DUMMY_KEY };
    }
    const apiKey = keyVariable ? host.env[keyVariable]?.trim() : DUMMY_KEY;
    if (!apiKey) throw new Error(`${keyVariable} is not set, so ${name} has no key`);
    return { url, apiKey };
  }

  return {
    access: {
      mock: Boolean(host.mockLlm),
      redact: (text) => host.redactor.text(text),
      connect: async (model) => ({
        ...(await reach(model)),
        record(tokens) {
          replies.push({ tokens, cost: tokens && host.pricing(tokens, model.name) });
        },
      }),
    },
    async close() {
      await Promise.all(servers.map((server) => server.close()));
      return replies.length > 0 ? totalOf(replies) : null;
    },
  };
}

function stepOf(canned: MockJudge): MockStep {
  if (!('score' in canned)) return canned;
  const { score, feedback = 'A scripted verdict.', usage } = canned;
  return { say: JSON.stringify({ feedback, score }), usage };
}

/** A sum with an unknown term is unknown. */
function totalOf(replies: readonly Reply[]): Judging {
  const sum = (term: (reply: Reply) => number | null | undefined): number =>
    replies.reduce((total, reply) => total + (term(reply) ?? 0), 0);
  const count = (bucket: keyof Tokens): number => sum(({ tokens }) => tokens?.[bucket]);
  const totals = withTotal({
    input: count('input'),
    cache_read: count('cache_read'),
    cache_write: count('cache_write'),
    output: count('output'),
    reasoning: count('reasoning'),
  });
  return {
    tokens: replies.every(({ tokens }) => tokens) ? totals : null,
    cost_usd: replies.every(({ cost }) => cost !== null) ? sum(({ cost }) => cost) : null,
  };
}
