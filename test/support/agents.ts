import { builtInPlugins } from '../../packages/cli/src/project/plugins.js';

/** The built-in plugins whose agent calls a model. A new one gets every test that goes through these. */
export const agentPlugins = builtInPlugins.filter(({ harnesses = [] }) => harnesses.some(({ mock }) => mock));
const agentHarnesses = agentPlugins.flatMap(({ harnesses }) => harnesses);
export const AGENTS = agentHarnesses.map(({ name }) => name);
export const agentHarness = (name) => agentHarnesses.find((harness) => harness.name === name);
