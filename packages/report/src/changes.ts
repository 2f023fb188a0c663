// What differs between two runs of one task under one arm, other than luck.
import { someOf } from '@bench/core/figures';
import { changedParts, type Fingerprint, nameParts } from '@bench/core/records';

/** The parts of a fingerprint that describe the arm. The others describe the task. */
const ARM_PARTS = new Set([
  'agent',
  'arm_files',
  'arm_prompt',
  'skills',
  'mcp_servers',
  'limits',
  'profile',
  'instructions',
  'bundle',
  'heal',
  'sandbox',
  'network',
  'mock',
]);

/** Enough to notice a change, and short enough for a file that is committed. */
const SHORT_DIGEST = 6;

/** What release 1 left out of its history is absent, and counts as unchanged. */
export interface Setup {
  harness: string;
  harness_version?: string | null;
  model: string | null;
  fingerprint?: Fingerprint;
}

export interface Change {
  what: 'task' | 'model' | 'harness' | 'settings';
  /** Such as `pi 1.9.0 → pi 1.10.0`, or `prompt, hidden files`. */
  detail: string;
}

export interface SharedChange extends Change {
  tasks: string[];
}

export function shortened(fingerprint: Fingerprint): Fingerprint {
  return Object.fromEntries(Object.entries(fingerprint).map(([part, digest]) => [part, digest.slice(0, SHORT_DIGEST)]));
}

export function partsChanged(of: 'task' | 'arm', was?: Fingerprint, is?: Fingerprint): string[] {
  const parts = was && is ? changedParts(shortened(was), shortened(is)) : [];
  return parts.filter((part) => ARM_PARTS.has(part) === (of === 'arm'));
}

export function changesBetween(was: Setup, is: Setup): Change[] {
  const hasVersions = was.harness_version && is.harness_version;
  const shift = (of: (setup: Setup) => string | null): string =>
    of(was) === of(is) ? '' : `${of(was) ?? 'none'} → ${of(is) ?? 'none'}`;
  const model = shift((setup) => setup.model);
  const harness = shift((setup) => (hasVersions ? `${setup.harness} ${setup.harness_version}` : setup.harness));
  const isOtherAgent = model || was.harness !== is.harness;
  const settings = partsChanged('arm', was.fingerprint, is.fingerprint).filter(
    (part) => part !== 'agent' || !isOtherAgent,
  );
  const changes: Change[] = [
    { what: 'model', detail: model },
    { what: 'harness', detail: harness },
    { what: 'settings', detail: nameParts(settings) },
    { what: 'task', detail: nameParts(partsChanged('task', was.fingerprint, is.fingerprint)) },
  ];
  return changes.filter(({ detail }) => detail);
}

/** Each distinct change once, with the tasks that have it. */
export function sharedChanges(tasks: readonly { id: string; changes: Change[] }[]): SharedChange[] {
  const shared = new Map<string, SharedChange>();
  for (const { id, changes } of tasks) {
    for (const change of changes) {
      const key = JSON.stringify(change);
      const entry = shared.get(key) ?? { ...change, tasks: [] };
      entry.tasks.push(id);
      shared.set(key, entry);
    }
  }
  return [...shared.values()];
}

/** @param name marks up text that a user or a provider chose */
export function changeInWords({ what, detail, tasks }: SharedChange, name: (text: string) => string = String): string {
  return `the ${what} changed (${name(detail)}) for ${someOf(tasks.map((id) => name(id)))}`;
}
