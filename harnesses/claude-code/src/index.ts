/**
 * Runs Claude Code.
 * @module @bench/harness-claude-code
 */
import { type Harness, type Plugin, z } from '@bench/core/spi';
import { contract, refuse, restrictions } from './contract.js';
import { decoder } from './decode.js';
import { launch, OFFLINE } from './launch.js';
import { mock } from './mock.js';
import { projectFiles } from './project-files.js';
import { ANTHROPIC } from './provider.js';
import { acceptsNativeTool } from './rules.js';
import { mcpToolName, tools } from './tools.js';

const TESTED_VERSION = '2.1.358';

const harness: Harness = {
  name: 'claude-code',
  contract,
  tools,
  options: z.strictObject({}),
  program: ({ program = 'claude' }) => ({
    command: program,
    install: `npm install --global @anthropic-ai/claude-code@${TESTED_VERSION}`,
    testedVersion: TESTED_VERSION,
    versionArgs: ['--version'],
    versionEnv: OFFLINE,
    // Only bypassPermissions refuses root, but arms that differ in mode must not differ in user too.
    unprivileged: true,
  }),
  acceptsNativeTool,
  restrictions,
  refuse,
  provider: () => ANTHROPIC,
  hostedTools: ['WebSearch'],
  modelAliases: ['default', 'haiku', 'opus', 'opusplan', 'sonnet', 'opus[1m]', 'sonnet[1m]'],
  keyVariables: () => ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'CLAUDE_CODE_OAUTH_TOKEN'],
  loginFile: '.claude/.credentials.json',
  projectFiles,
  mcpToolName,
  // The managed settings beside these are an administrator's policy, and stay in force.
  machineFiles: ['/etc/claude-code/CLAUDE.md', '/etc/claude-code/.claude'],
  mock,
  launch,
  decoder,
};

const plugin: Plugin = { name: '@bench/harness-claude-code', spiVersion: 1, harnesses: [harness] };

export default plugin;
