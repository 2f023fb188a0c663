import { REPORT, runnerCheck, type TestRunner, testRunner } from '../test-runner.js';
import { CONTEXT_FOLDER, MATCHERS_MODULE } from './transcript-tests.js';

// scripts/install/importers.sh has this version too.
export const VITEST_VERSION = '3.2.7';

/** Vitest loads the environment that a test file asks for from its own installation. */
export function runnerFor(tests: string, ranges: Record<string, string>): TestRunner {
  const environment = /@(?:vitest|jest)-environment\s+(jsdom|happy-dom)\b/.exec(tests)?.[1];
  const extra = environment ? { [environment]: ranges[environment] ?? 'latest' } : {};
  return testRunner('vitest', 'vitest/vitest.mjs', { vitest: VITEST_VERSION, ...extra });
}

export function vitestCommand({ entry }: TestRunner): string[] {
  // Any other loader writes a file beside the configuration, which is read-only in a sandbox.
  return [
    'node',
    `{{task_dir}}/${entry}`,
    'run',
    '--config',
    '{{task_dir}}/vitest.config.mjs',
    '--configLoader=native',
  ];
}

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

export function setupHook(runner: TestRunner, hasPackages: boolean): string {
  const packagesCheck = `
  if (!existsSync('node_modules')) {
    throw new Error(\`its packages are missing: run "npm install --ignore-scripts" in \${join(taskDir, 'workspace')}\`);
  }`;
  return `import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

export default function setup({ taskDir }) {
${runnerCheck(runner)}${hasPackages ? packagesCheck : ''}
  const git = (...args) => execFileSync('git', args);
  git('init', '--quiet', '--initial-branch=main');
  git('config', 'user.name', 'agent');
  git('config', 'user.email', 'agent@bench.invalid');
  git('add', '--all');
  git('commit', '--quiet', '--message=Start');
}
`;
}
