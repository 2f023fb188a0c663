import type { Hop, TrialResult } from '../../spec/stored/result.js';
import { dollars } from '../../system/text/figures.js';
import { healingUsage, type Usage } from '../store/usage.js';
import { code, facts, listed } from './markdown.js';

export function usageText({ tokens, cost_usd, usage_complete }: Usage): string {
  const bound = usage_complete ? '' : 'at least ';
  const cost = cost_usd === null ? 'unknown' : `${bound}${dollars(cost_usd)}`;
  return tokens === null ? cost : `${cost}, for ${bound}${tokens} tokens`;
}

/** The section of `report.md`; nothing for a trial that had no healing. */
export function healingSection({ healing }: TrialResult): string[] {
  if (!healing) return [];
  const usage = healingUsage(healing.hops);
  return [
    '## Healing',
    facts({
      Status: healing.status + (healing.status === 'healed' ? '' : '; see diagnostics.md'),
      Error: healing.error && code(healing.error),
      'Hops used': String(healing.hops_used),
      'Cost of the hops': usage && usageText(usage),
      'Validity of the hops': healing.validity,
    }),
    listed('Hops, each with its evidence in healing/N', healing.hops, hopLine),
  ];
}

function hopLine(hop: Hop): string {
  const { error, policy } = hop;
  const usage = healingUsage([hop]);
  return [
    `hop ${hop.hop}, ${hop.kind}, by ${code(`${hop.harness} ${hop.requested_model ?? ''}`)}: ${hop.outcome}`,
    error && code(`${error.code}: ${error.message}`),
    policy && policy.validity !== 'clean' && `${policy.validity}: ${code(policy.reason)}`,
    usage && `cost ${usageText(usage)}`,
  ]
    .filter(Boolean)
    .join('; ');
}
