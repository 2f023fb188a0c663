import type { Harness, HarnessProgram, Plugin } from '@bench/core/spi';
import { PASSWORD_VARIABLE } from './attach/job.js';
import { attachedLaunch, clientProgram } from './attach/launch.js';
import { attachedRefusals } from './attach/refusals.js';
import { attachedContract, contract } from './contract.js';
import { OpenCodeDecoder } from './decode.js';
import { LOGIN_FILE } from './guard.js';
import { argsOf, launch, OFFLINE_ENV } from './launch.js';
import { mock } from './mock.js';
import { keyVariables, modelRefusals, providerOf } from './model/provider.js';
import { type Options, options } from './options.js';
import { toolRefusals } from './permissions.js';
import { projectFiles, SETTINGS_FILES } from './project.js';
import { mcpToolName, tools } from './tools.js';

const TESTED_VERSION = '1.19.5';

const program: HarnessProgram = {
  command: 'opencode',
  install: `npm install --global opencode-ai@${TESTED_VERSION}`,
  testedVersion: TESTED_VERSION,
  versionArgs: ['--version'],
  versionEnv: OFFLINE_ENV,
};

const opencode: Harness<Options> = {
  name: 'opencode',
  contract,
  contractFor: ({ attach }) => (attach ? attachedContract : contract),
  tools,
  options,
  program: ({ options, program: command = program.command }) =>
    options.attach ? clientProgram : { ...program, command },
  restrictions: { skillTools: ['Skill'], noLoginAtEndpoint: true },
  refuse: (settings, run) =>
    settings.options.attach
      ? attachedRefusals(settings.options.attach, settings, run.mock)
      : [...(run.mock ? [] : modelRefusals(settings)), ...toolRefusals(settings)],
  provider: (settings) => (settings.options.attach ? undefined : providerOf(settings)),
  hostedTools: ['WebSearch'],
  keyVariables: (settings) => (settings.options.attach ? [PASSWORD_VARIABLE] : keyVariables(settings)),
  needsKey: ({ options }) => !options.attach,
  loginFile: LOGIN_FILE,
  projectFiles,
  projectSettings: SETTINGS_FILES,
  mcpToolName,
  mock,
  launch(context) {
    const { attach } = context.settings.options;
    return attach ? attachedLaunch(attach, context) : launch(context);
  },
  decoder: (context) => new OpenCodeDecoder(context.settings.variant, argsOf(context)),
};

const plugin: Plugin = { name: '@bench/harness-opencode', spiVersion: 1, harnesses: [opencode] };

export default plugin;
