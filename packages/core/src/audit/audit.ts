import type { PolicyRecord } from '../records/policy.js';
import type { Trial } from '../trial/trial.js';

/** The record of a trial whose reads could not be looked at. */
export function unaudited({ task }: Trial, reason: string): PolicyRecord {
  return {
    profile: task.profile ?? null,
    observed: task.policy.observe,
    validity: 'unauditable',
    reason,
    disallowed_reads: [],
    attempted_reads: [],
    escalated_to_product_code: false,
    opaque_shell_commands: [],
    reads_by_category: {},
    skills: { supplied: [], read: [] },
  };
}

/** Judges what the agent read, while its workspace is as it left it. It never throws. */
export async function auditReads(trial: Trial): Promise<PolicyRecord> {
  return unaudited(trial, 'No audit has been made.');
}
