/**
 * Runs OpenAI's Codex CLI.
 * @module @bench/harness-codex
 */
import { type Harness, type Plugin, z } from '@bench/core/spi';
import { OPENAI_KEY, OPENAI_URL } from './config.js';
import { contract, refuse, restrictions } from './contract.js';
import { decoder } from './decode.js';
import { CODEX_DIR, launch } from './launch.js';
import { mock } from './mock.js';
import { projectFiles, SETTINGS_FILE } from './project.js';
import { mcpToolName, tools } from './tools.js';

const TESTED_VERSION = '0.177.3';

const harness: Harness = {
  name: 'codex',
  contract,
  tools,
  options: z.strictObject({}),
  program: ({ program = 'codex' }) => ({
    command: program,
    install: `npm install --global @openai/codex@${TESTED_VERSION}`,
    testedVersion: TESTED_VERSION,
    versionArgs: ['--version'],
  }),
  restrictions,
  refuse,
  provider: () => ({ url: OPENAI_URL, urlVariable: 'OPENAI_BASE_URL', hosts: ['chatgpt.com'] }),
  hostedTools: ['WebSearch'],
  keyVariables: () => [OPENAI_KEY],
  loginFile: `${CODEX_DIR}/auth.json`,
  projectFiles,
  projectSettings: [SETTINGS_FILE],
  machineFiles: ['/etc/codex'],
  mcpToolName,
  mock,
  launch,
  decoder,
};

const plugin: Plugin = { name: '@bench/harness-codex', spiVersion: 1, harnesses: [harness] };

export default plugin;
