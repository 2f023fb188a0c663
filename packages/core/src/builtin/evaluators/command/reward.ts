import { z } from 'zod';
import type { GradingContext, Verdict } from '../../../spec/spi/evaluator.js';
import { tryParseJson } from '../../../system/data/json.js';

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

function fromJson(text: string, key: string | undefined): unknown {
  const rewards = z.record(z.string(), z.unknown()).safeParse(tryParseJson(text)).data;
  if (!rewards) return undefined;
  const keys = Object.keys(rewards);
  const chosen = key ?? (keys.length === 1 ? keys[0] : undefined) ?? 'reward';
  if (keys.length > 0 && !keys.includes(chosen)) {
    throw new Error(`the reward file has no "${chosen}"; set reward_key to one of ${keys.join(', ').slice(0, 200)}`);
  }
  return rewards[chosen];
}

/** The JSON file comes first, as in Harbor. */
export async function rewardVerdictIn(
  context: GradingContext,
  folder: string,
  key: string | undefined,
): Promise<Verdict> {
  for (const path of [`${folder}/reward.json`, `${folder}/reward.txt`]) {
    const text = await context.readContainerText(path);
    if (text !== undefined) return rewardVerdict(text, path, key);
  }
  throw new Error(`it wrote no reward.txt or reward.json in ${folder}`);
}

/** @throws when there is no reward from 0 to 1, since then the grader broke */
export function rewardVerdict(written: string | undefined, path: string, key: string | undefined): Verdict {
  const text = written?.trim();
  if (text === undefined) throw new Error(`it wrote no ${path}`);
  if (text === '') throw new Error(`${path} is empty`);
  const score = path.endsWith('.json') ? fromJson(text, key) : DECIMAL.test(text) && Number(text);
  if (typeof score !== 'number' || !(score >= 0 && score <= 1)) {
    throw new Error(`${path} holds no number from 0 to 1: ${text.length > 100 ? 'a long text' : text}`);
  }
  return { passed: score === 1, score, details: `reward ${score}` };
}
