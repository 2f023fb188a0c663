import type { ResolvedTask } from '@bench/core/plan';
import type { Note } from '../../conversion/conversion.js';
import { harborHostsOf, harborPolicyOf } from '../../conversion/harbor-network.js';

/**
 * `policy` is for [agent] and [verifier], and not for [environment], under which Harbor downloads and installs the
 * agent. It names no model's host, since Harbor adds that of the job's agent. `kept` is the list for a later import.
 */
export function networkOf({ network: { mode, allow = [] } }: ResolvedTask) {
  const leftOut = allow.filter((entry) => harborHostsOf(entry).length === 0);
  const withPort = allow.filter((entry) => /:\d+$/.test(entry) && !leftOut.includes(entry));
  const notes: Note[] = [];
  if (leftOut.length > 0) {
    notes.push({ message: `${leftOut.join(', ')} in network.allow, which Harbor cannot allow`, grading: true });
  }
  if (withPort.length > 0) {
    const message = `the ports of ${withPort.join(', ')} in network.allow: Harbor allows every port of a host`;
    notes.push({ message, grading: false });
  }
  return {
    policy: harborPolicyOf(mode === 'allow' ? { allow } : mode),
    kept: mode === 'allow' ? { allow } : undefined,
    notes,
  };
}
