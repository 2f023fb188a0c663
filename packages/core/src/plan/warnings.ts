import { isDeepStrictEqual } from 'node:util';
import { cached } from '../system/data/cached.js';
import { someOf } from '../system/text/figures.js';
import type { ResolvedTask } from './settings/resolved.js';

const TASKS_NAMED = 3;

/** Warns of set-ups that can run, but probably do not measure what their author intends. */
export function planWarnings(tasks: readonly ResolvedTask[]): string[] {
  const arms = new Map<string, ResolvedTask[]>();
  for (const task of tasks) cached(arms, task.arm, () => []).push(task);
  const seen: [string, ResolvedTask[]][] = [];
  const warnings: string[] = [];
  for (const [arm, own] of arms) {
    const bare = own.filter(({ profile, bundle, skills }) => profile === 'skills' && !bundle && skills.length === 0);
    if (bare.length > 0) {
      warnings.push(
        `arm ${arm} has the profile "skills", but no skill is supplied for ${named(bare)}. Set instruction_bundle or agent.plugins.`,
      );
    }
    const twin = seen.find(([, others]) => own.every((task, index) => alike(task, others[index])));
    if (twin) {
      warnings.push(
        `arms ${twin[0]} and ${arm} resolve to the same settings for every task, so any difference between them is noise.`,
      );
    } else seen.push([arm, own]);
  }
  return warnings;
}

function alike(one: ResolvedTask, other: ResolvedTask | undefined): boolean {
  const setUp = ({ agent: { plugins, ...agent }, skills, limits, sandbox, network, profile, bundle }: ResolvedTask) => [
    { ...agent, allowed_tools: new Set(agent.allowed_tools), disallowed_tools: new Set(agent.disallowed_tools) },
    new Set(skills.map(({ dir }) => dir)),
    limits,
    sandbox,
    [network.mode, new Set(network.allow)],
    profile,
    bundle?.sha256,
  ];
  return other !== undefined && isDeepStrictEqual(setUp(one), setUp(other));
}

function named(tasks: readonly ResolvedTask[]): string {
  const ids = tasks.map(({ id }) => id);
  return someOf(ids, TASKS_NAMED);
}
