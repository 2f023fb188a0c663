/**
 * Runs the Pi coding agent.
 * @module @bench/harness-pi
 */
import { type Harness, type Plugin, z } from '@bench/core/spi';
import { contract, refuse, restrictions } from './contract.js';
import { decoder } from './decode.js';
import { AGENT_DIR, launch, OFFLINE } from './launch.js';
import { mock } from './mock.js';
import { projectFiles } from './project.js';
import { keyVariables, providerOf } from './providers.js';
import { mcpToolName, tools } from './tools.js';

const TESTED_VERSION = '1.10.0';

const harness: Harness = {
  name: 'pi',
  contract,
  tools,
  options: z.strictObject({}),
  program: ({ program = 'pi' }) => ({
    command: program,
    install: `npm install --global @earendil-works/pi-coding-agent@${TESTED_VERSION} (needs Node 22.19 or newer)`,
    testedVersion: TESTED_VERSION,
    versionArgs: ['--version'],
    versionEnv: OFFLINE,
  }),
  restrictions,
  refuse,
  provider: providerOf,
  keyVariables,
  loginFile: `${AGENT_DIR}/auth.json`,
  projectFiles,
  mcpToolName,
  mock,
  launch,
  decoder,
};

const plugin: Plugin = { name: '@bench/harness-pi', spiVersion: 1, harnesses: [harness] };

export default plugin;
