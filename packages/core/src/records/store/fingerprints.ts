import { type Fingerprint, INDIRECT } from '../../spec/stored/result.js';

/** The parts that `bench regrade` may replace. */
export const GRADING_PARTS: readonly string[] = [
  'evaluation',
  'hidden',
  'pass_score',
  'report',
  'snapshot',
  'mock_judge',
];

/** The part of a task that a fingerprint's key belongs to. */
export function partOf(key: string): string {
  return key.replace(INDIRECT, '');
}

/** An indirect digest that only one side has shows no change, since that side may not have recorded any. */
export function changedParts(before: Fingerprint, after: Fingerprint): string[] {
  const isComparable = (key: string): boolean => key === partOf(key) || (key in before && key in after);
  const keys = Object.keys({ ...before, ...after }).filter((key) => before[key] !== after[key] && isComparable(key));
  return [...new Set(keys.map(partOf))];
}

const PART_NAMES: Record<string, string> = {
  workspace: 'workspace or template',
  arm_files: "the arm's files",
  arm_prompt: "the arm's prompt",
  prepare: 'prepare command',
  instructions: 'base prompt or profile fragment',
  bundle: 'instruction bundle',
  hidden: 'hidden files',
  agent: 'agent settings',
  mcp_servers: 'MCP servers',
  follow_ups: 'follow-ups',
  user: 'simulated user',
  mock: 'mock steps',
  snapshot: 'snapshot settings',
  heal: 'healing settings',
};

export function nameParts(parts: Iterable<string>): string {
  return [...parts].map((part) => PART_NAMES[part] ?? part).join(', ');
}
