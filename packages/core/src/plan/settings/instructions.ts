import type { MergedSettings } from '../../spec/schema/layer.js';
import { BUILT_IN_PLACEHOLDERS, substitute } from '../../spec/schema/placeholders.js';
import type { Profile } from '../../spec/stored/policy.js';
import { valueAt } from '../../system/data/key-path.js';
import { suggest } from '../../system/text/suggest.js';
import { readSetting } from '../scope/files.js';
import { isDamaged, isSet, type ProblemDetail, report, type Scope } from '../scope/scope.js';
import { DEFAULT_BASE, DEFAULT_FRAGMENTS } from './default-prompts.js';
import type { ResolvedTask } from './resolved.js';

/** Matches more than valid placeholders, so that `{{ name }}` and `{{my-name}}` are refused, not sent as text. */
const PLACEHOLDER_LIKE = /\{\{\s*[\w.-]+\s*\}\}/g;

type Subject = Pick<ResolvedTask, 'policy' | 'server' | 'store_root'>;

export function withVariables({ resolution }: Scope, text: string): string {
  return substitute(text, resolution.project?.variables ?? new Map());
}

/** The base text and the profile's fragment, which go before the task's prompt. */
export function resolveInstructions(
  scope: Scope,
  task: Subject,
  { profile, agent }: MergedSettings,
): ResolvedTask['instructions'] {
  if (!profile) return undefined;
  if (profile === 'none' && isSet(agent?.plugins)) {
    report(scope, ['agent', 'plugins'], {
      message: 'gives the agent skills, which the profile "none" forbids',
      fix: 'use the profile "skills", or unset it there with agent.plugins=null',
    });
  }
  return {
    base: resolveLayer(scope, task, 'base') ?? DEFAULT_BASE,
    fragment: resolveLayer(scope, task, profile) ?? DEFAULT_FRAGMENTS[profile],
  };
}

/** Undefined when the project keeps the default. */
function resolveLayer(scope: Scope, task: Subject, name: 'base' | Profile): string | undefined {
  const { project } = scope.resolution;
  const key = ['prompts', name];
  const file = valueAt(project?.layer.values, key);
  if (!project || typeof file !== 'string') return undefined;
  const inProject = { ...scope, layers: [project.layer] };
  const text = withVariables(scope, readSetting(inProject, key, file) ?? '');
  for (const placeholder of new Set(text.match(PLACEHOLDER_LIKE))) {
    const detail = unresolved(scope, task, placeholder.slice(2, -2));
    if (detail) report(inProject, key, { ...detail, message: `${placeholder} in ${file} ${detail.message}` });
  }
  return text;
}

function unresolved(scope: Scope, task: Subject, name: string): ProblemDetail | undefined {
  if (!BUILT_IN_PLACEHOLDERS.has(name)) {
    const known = [...BUILT_IN_PLACEHOLDERS.keys(), ...(scope.resolution.project?.variables.keys() ?? [])];
    const fix = `add it to the variables of bench.yaml, or correct it: ${suggest(name.trim(), known)}`;
    return { message: 'is not a known placeholder', fix };
  }
  const setting = BUILT_IN_PLACEHOLDERS.get(name);
  const path = setting?.split('.');
  if (!path || isSet(valueAt(task, path)) || isDamaged(scope, path)) return undefined;
  return { message: 'has no value', fix: `set ${setting} in the task, or take the placeholder out` };
}
