import type { ResolvedTask } from './resolved.js';

/** What may be a mistake, though the plan can run. */
export function warningsAbout(tasks: readonly ResolvedTask[], env: Record<string, string>, mock: boolean): string[] {
  const passed = new Set(mock ? [] : tasks.flatMap(({ agent }) => agent.env ?? []));
  return [...passed]
    .filter((name) => !Object.hasOwn(env, name))
    .map((name) => `agent.env names ${name}, which is not set`);
}
