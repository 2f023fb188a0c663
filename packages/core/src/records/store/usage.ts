import type { Hop, TrialResult } from '../../spec/stored/result.js';

/** What some model calls used. A figure is null when none of them reported it. */
export interface Usage {
  tokens: number | null;
  cost_usd: number | null;
  /** False when the figures leave some calls out. */
  usage_complete: boolean;
}

type Reported = { tokens: { total: number } | null; cost_usd: number | null; usage_complete?: boolean };

/** What the repair agents used; null when no hop ran. */
export function healingUsage(hops: readonly Hop[]): Usage | null {
  return sumUsage(hops.map(({ metrics }) => metrics));
}

/** What the evaluators' own models used, on the first attempt and its repairs; null when none was called. */
export function judgingUsage({ judging, healing }: Pick<TrialResult, 'judging' | 'healing'>): Usage | null {
  return sumUsage([judging, ...(healing?.hops ?? []).map((hop) => hop.judging)].filter((part) => part !== null));
}

/** What the model that played the user used; null when none replied. */
export function userUsage({ conversation }: Pick<TrialResult, 'conversation'>): Usage | null {
  return sumUsage(conversation?.user ? [conversation.user] : []);
}

function sumUsage(parts: readonly Reported[]): Usage | null {
  if (parts.length === 0) return null;
  const tokens = parts.flatMap((part) => part.tokens?.total ?? []);
  const costs = parts.flatMap((part) => part.cost_usd ?? []);
  const sum = (figures: number[]) => (figures.length > 0 ? figures.reduce((total, figure) => total + figure) : null);
  const noneMissing = [tokens, costs].every(({ length }) => length === 0 || length === parts.length);
  return {
    tokens: sum(tokens),
    cost_usd: sum(costs),
    usage_complete: noneMissing && parts.every((part) => part.usage_complete !== false),
  };
}
