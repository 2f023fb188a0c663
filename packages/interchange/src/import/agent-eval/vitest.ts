import { REPORT, RUNNER_FOLDER } from '../test-runner.js';
import { CONTEXT_FOLDER, MATCHERS_MODULE } from './transcript-tests.js';

// scripts/install/importers.sh has this version too.
export const VITEST_VERSION = '3.2.7';

/** The packages that grade an eval. Vitest loads the environment that a test file asks for from its own installation. */
export function runnerPackages(tests: string, ranges: Record<string, string>): string[] {
  const environment = /@(?:vitest|jest)-environment\s+(jsdom|happy-dom)\b/.exec(tests)?.[1];
  return [`vitest@${VITEST_VERSION}`, ...(environment ? [`${environment}@${ranges[environment] ?? 'latest'}`] : [])];
}

/** The EVAL file sees the agent's HOME, but Vitest comes from the copy that the agent never had. */
export const VITEST_COMMAND = [
  'sh',
  '-c',
  `exec node "$BENCH_GIVEN_HOME/${RUNNER_FOLDER}/node_modules/vitest/vitest.mjs" "$@"`,
  'sh',
  'run',
  '--config',
  '{{task_dir}}/vitest.config.mjs',
  // Any other loader writes a file beside the configuration, which is read-only in a sandbox.
  '--configLoader=native',
];

export function vitestConfig(evalFile: string, needsAgentEval: boolean): string {
  const alias = `\n  resolve: { alias: { '${MATCHERS_MODULE}': \`\${process.cwd()}/${CONTEXT_FOLDER}/eval.mjs\` } },`;
  return `// Kept out of the workspace, so that no configuration of the agent's has a say.
export default {
  root: process.cwd(),
  css: { postcss: {} },${needsAgentEval ? alias : ''}
  test: {
    include: ['${evalFile}'],
    allowOnly: false,
    cache: false,
    // So that a package which extends Vitest, as @testing-library/jest-dom/vitest does, gets the one that is running.
    server: { deps: { inline: [/node_modules[/](?!@?vitest[/]).*vitest/] } },
    testTimeout: 0,
    hookTimeout: 0,
    reporters: ['default', ['junit', { outputFile: '${REPORT}' }]],
  },
};
`;
}

const EMPTY_RECORD = {
  ...{ shellCommands: [], filesRead: [], filesModified: [], webFetches: [], errors: [] },
  ...{ toolCalls: {}, totalToolCalls: 0, totalTurns: 0, thinkingBlocks: 0 },
};

/** Enough for an EVAL file to load. The tests that would use these are turned off. */
export const STAND_INS = {
  [`${CONTEXT_FOLDER}/eval.mjs`]: `export const environment = {};
export const transcript = {};
export const transcriptPath = () => '${CONTEXT_FOLDER}/transcript.txt';
`,
  [`${CONTEXT_FOLDER}/results.json`]: `${JSON.stringify({ o11y: EMPTY_RECORD }, null, 2)}\n`,
  [`${CONTEXT_FOLDER}/transcript.txt`]: '',
};
