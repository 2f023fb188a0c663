/**
 * Runs Google's Antigravity agent, through its Python SDK.
 * @module @bench/harness-antigravity
 */
import type { Harness, Plugin } from '@bench/core/spi';
import { contract, refuse, restrictions } from './contract.js';
import { decoder } from './decode.js';
import { launch } from './launch.js';
import { mock } from './mock.js';
import { projectFiles } from './project.js';
import { type Options, options, program } from './python.js';
import { mcpToolName, tools } from './tools.js';

const harness: Harness<Options> = {
  name: 'antigravity',
  contract,
  tools,
  options,
  program,
  restrictions,
  refuse,
  provider: () => ({ url: 'https://generativelanguage.googleapis.com', urlVariable: 'GOOGLE_GEMINI_BASE_URL' }),
  hostedTools: ['WebSearch'],
  keyVariables: () => ['GEMINI_API_KEY'],
  projectFiles,
  mcpToolName,
  mock,
  launch,
  decoder,
};

const plugin: Plugin = { name: '@bench/harness-antigravity', spiVersion: 1, harnesses: [harness] };

export default plugin;
