import type { Fingerprint } from '../../spec/stored/result.js';
/** The parts that `bench regrade` may replace. */
export const GRADING_PARTS: readonly string[] = [
  'evaluation',
  'hidden',
  'pass_score',
  'report',
  'snapshot',
  'mock_judge',
];

export function changedParts(before: Fingerprint, after: Fingerprint): string[] {
  return Object.keys({ ...before, ...after }).filter((part) => before[part] !== after[part]);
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
