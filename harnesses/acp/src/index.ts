/**
 * Runs any agent that speaks the Agent Client Protocol.
 * @module @bench/harness-acp
 */
import type { Harness, Plugin } from '@bench/core/spi';
import { profileOf } from './agents/index.js';
import { type Options, optionsSchema } from './agents/options.js';
import { tools } from './agents/tools.js';
import { contract, contractFor, refuse } from './contract.js';
import { decoder } from './decode/decoder.js';
import { launch, program } from './launch.js';

const harness: Harness<Options> = {
  name: 'acp',
  contract,
  contractFor,
  tools,
  options: optionsSchema,
  program,
  refuse,
  provider: (settings) => profileOf(settings.options)?.provider(settings),
  keyVariables: (settings) => [profileOf(settings.options)?.provider(settings)?.key ?? []].flat(),
  isAlwaysMetered: (options) => profileOf(options) !== undefined,
  // An unknown agent may read any of them.
  projectFiles: (files, { options }) => profileOf(options)?.projectFiles?.([...files.keys()]) ?? [...files.keys()],
  mockFor: (options) => profileOf(options)?.mock,
  launch,
  decoder,
};

const plugin: Plugin = { name: '@bench/harness-acp', spiVersion: 1, harnesses: [harness] };

export default plugin;
