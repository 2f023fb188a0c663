import { join } from 'node:path';
import { Gateway, providerSource, type Source } from '@bench/gateway';
import { DUMMY_KEY } from '../../host/keys.js';
import { urlFrom } from '../../host/model/route.js';
import type { RunContext } from '../../host/run-context.js';
import type { MockJudge } from '../../spec/schema/judge.js';
import type { MockStep } from '../../spec/schema/mock.js';
import type { EvaluatorModel, ModelAccess, ModelConnection } from '../../spec/spi/model-access.js';
import type { Judging } from '../../spec/stored/tokens.js';
import type { Trial } from '../context/trial.js';
import { Meter, withTotal } from '../model/meter.js';
import { loadReplay, openRecording } from '../model/recording.js';

interface JudgeModels {
  access: ModelAccess;
  /** Whether the last call met a fault that every trial's judge would meet. */
  readonly halts: boolean;
  /** Returns the usage, or null if no model replied. */
  close(): Promise<Judging | null>;
}

/** Gives evaluators their model for one grading, each through a gateway of its own. */
export function openModelAccess(
  trial: Trial,
  { mockLlm, pricing, outbound }: Pick<RunContext, 'mockLlm' | 'pricing' | 'outbound'>,
): JudgeModels {
  const { task, env, redactor, replay } = trial;
  const closers: (() => unknown)[] = [];
  let meter: Meter | undefined;
  let halts = false;
  let connections = 0;

  async function upstreamOf(model: EvaluatorModel): Promise<{ url: string; key: string }> {
    const { name, wire, keyVariable } = model;
    if (mockLlm) {
      if (!task.mock_judge) throw new Error('the task has no mock_judge for the scripted model to play');
      const server = await mockLlm.serve({ steps: [stepOf(task.mock_judge)], wire, call: () => undefined });
      closers.push(() => server.close());
      return { url: server.url, key: DUMMY_KEY };
    }
    const key = keyVariable && !replay ? env[keyVariable]?.trim() : DUMMY_KEY;
    const url = urlFrom(model.urlVariable, env) ?? model.url;
    halts = !key || !URL.canParse(url);
    if (!key) throw new Error(`${keyVariable} is not set, so ${name} has no key`);
    if (!URL.canParse(url)) throw new Error(`${model.urlVariable} is set, and is not a URL`);
    return { url, key };
  }

  /** A recorded verdict holds only for the work that it was given on. */
  async function replayed(file: string): Promise<Source> {
    const recorded = await loadReplay(trial, file, () => {});
    return recorded.withoutDrift('the judge is asked about other work than in the recording');
  }

  async function connect(model: EvaluatorModel): Promise<ModelConnection> {
    const name = `judge-exchanges-${++connections}.jsonl`;
    const { url, key } = await upstreamOf(model);
    const source = replay ? await replayed(join(replay.dir, name)) : providerSource(outbound, url);
    const recording = openRecording(trial, name);
    closers.push(recording.close);
    const gateway = await Gateway.open({
      source,
      baseUrl: url,
      hostedTools: true,
      onCall(call) {
        halts = Boolean(call.blame?.fault?.halts);
        recording.add(call);
      },
    });
    closers.push(() => gateway.close());
    return {
      url: gateway.url,
      apiKey: gateway.keys.placeholderFor(key),
      record(tokens) {
        meter ??= new Meter(pricing);
        meter.addUsage({ tokens: tokens && withTotal(tokens), cost_usd: null, model: model.name });
      },
    };
  }

  return {
    access: { mock: Boolean(mockLlm), redact: (text) => redactor.text(text), connect },
    get halts() {
      return halts;
    },
    async close() {
      for (const close of closers.reverse()) await close();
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
