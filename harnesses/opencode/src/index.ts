import { type Harness, type Plugin, z } from '@bench/core/spi';
import { contract } from './contract.js';
import { OpenCodeDecoder } from './decode.js';
import { launch, OFFLINE_ENV } from './launch.js';
import { mock } from './mock.js';
import { toolRefusals } from './permissions.js';
import { keyVariables, modelRefusals } from './provider.js';
import { tools } from './tools.js';

const TESTED_VERSION = '1.19.5';

const opencode: Harness = {
  name: 'opencode',
  contract,
  tools,
  options: z.strictObject({}),
  program: () => ({
    command: 'opencode',
    install: `npm install --global opencode-ai@${TESTED_VERSION}`,
    testedVersion: TESTED_VERSION,
    versionArgs: ['--version'],
    versionEnv: OFFLINE_ENV,
  }),
  refuse: (settings, run) => [...(run.mock ? [] : modelRefusals(settings)), ...toolRefusals(settings)],
  keyVariables,
  loginFile: '.local/share/opencode/auth.json',
  mock,
  launch,
  decoder: ({ settings }) => new OpenCodeDecoder(settings.variant),
};

const plugin: Plugin = { name: '@bench/harness-opencode', spiVersion: 1, harnesses: [opencode] };

export default plugin;
