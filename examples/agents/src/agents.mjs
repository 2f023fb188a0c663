import { diagram } from './diagrammer.mjs';
import { review } from './reviewer.mjs';
import { scaffold } from './scaffolder.mjs';

const AGENTS = new Map(Object.entries({ diagram, review, scaffold }));

/** The `function` harness calls this, and so does the worker. */
export function handle({ agent, ...request }, { workspace }) {
  if (!AGENTS.has(agent)) throw new Error(`"${agent}" is not one of: ${[...AGENTS.keys()].join(', ')}`);
  return AGENTS.get(agent)(request, workspace);
}
