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

/** Who calls the model. */
export interface Caller {
  /** Starts the names of its recordings. */
  name: 'judge' | 'user';
  /** What the scripted model answers next. Throws when the task has no script for it. */
  scripted(): MockStep;
}

export interface OwnModels {
  access: ModelAccess;
  /** Whether the last call met a fault that every trial would meet. */
  readonly halts: boolean;
  /** Returns the usage, or null if no model replied. */
  close(): Promise<Judging | null>;
}

/** Gives evaluators, or the simulated user, their model. Each connection has a gateway of its own. */
export function openModelAccess(
  trial: Trial,
  { mockLlm, pricing, outbound }: Pick<RunContext, 'mockLlm' | 'pricing' | 'outbound'>,
  caller: Caller = judgeOf(trial),
): OwnModels {
  const { env, redactor, replay } = trial;
  const closers: (() => unknown)[] = [];
  let meter: Meter | undefined;
  let halts = false;
  let connections = 0;

  async function upstreamOf(model: EvaluatorModel): Promise<{ url: string; key: string }> {
    const { name, wire, keyVariable } = model;
    if (mockLlm) {
      const server = await mockLlm.serve({ steps: [caller.scripted()], wire, call: () => undefined });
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
    return caller.name === 'user'
      ? recorded
      : recorded.withoutDrift('the judge is asked about other work than in the recording');
  }

  async function connect(model: EvaluatorModel): Promise<ModelConnection> {
    const name = `${caller.name}-exchanges-${++connections}.jsonl`;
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

function judgeOf({ task }: Trial): Caller {
  return { name: 'judge', scripted: () => stepOf(task.mock_judge) };
}

function stepOf(canned: MockJudge | undefined): MockStep {
  if (!canned) throw new Error('the task has no mock_judge for the scripted model to play');
  if (!('score' in canned)) return canned;
  const { score, feedback = 'A scripted verdict.', usage } = canned;
  return { say: JSON.stringify({ feedback, score }), usage };
}
