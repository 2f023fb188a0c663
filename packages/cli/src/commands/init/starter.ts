// The project that `bench init` writes.

const TASK_DIR = 'tasks/slugify';

const BROKEN = `export function slugify(title) {
  return title.toLowerCase().replace(' ', '-');
}
`;

const FIXED = `export function slugify(title) {
  const words = title.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return words.join('-');
}
`;

const HIDDEN_TEST = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { slugify } from './slugify.mjs';

test('joins every word', () => assert.equal(slugify('One Two Three'), 'one-two-three'));
test('drops punctuation', () => assert.equal(slugify('Wait... what?!'), 'wait-what'));
test('keeps digits', () => assert.equal(slugify('  Top 10  '), 'top-10'));
test('may be empty', () => assert.equal(slugify('***'), ''));
`;

const TASK = `id: slugify
suite: starter
description: Mend a function that turns titles into URL slugs
prompt: |
  slugify in slugify.mjs is broken: "Hello, Big World!" should give "hello-big-world".
  A slug holds the title's runs of ASCII letters and digits, in lower case, joined by single hyphens.
  Fix it.

# Each trial starts from a fresh copy of this folder.
workspace:
  template: workspace

# A reference answer, which the agent is not given.
solution: solution

# The files in hidden/ arrive after the agent has gone.
evaluation:
  - name: command
    params:
      run: [node, --test, slugify.test.mjs]
      files: hidden

# What the scripted model does under --mock-llm.
mock:
  - tool: Read
    input: {path: slugify.mjs}
  - tool: Write
    input:
      path: slugify.mjs
      content: |
${FIXED.replace(/^(?=.)/gm, '        ')}  - say: Fixed slugify.
`;

const STAND_IN = `// Stands in for an agent, by writing a known fix. Any program can be the agent of the command harness:
// it starts in the workspace with the prompt on stdin, and what it prints is its answer.
import { writeFileSync } from 'node:fs';

const fixed = \`${FIXED}\`;

writeFileSync('slugify.mjs', fixed);
console.log('Fixed slugify.');
`;

const STAND_IN_SETTINGS = `    harness: command
    by_harness:
      command:
        options:
          run: [node, '{{task_dir}}/agent.mjs']
`;

export const IGNORED = ['.bench/', '.env', 'bench-history/mock/'];

/** The files by relative path. With no harness, a small program stands in for the agent. */
export function starterFiles(harness: string | undefined): Record<string, string> {
  return {
    'bench.yaml': `tasks: [tasks]

# A task, an experiment or a flag overrides these. \`bench plan\` shows what holds in the end.
defaults:
  agent:
${harness ? `    harness: ${harness}\n    # model: provider/model\n` : STAND_IN_SETTINGS}`,
    [`${TASK_DIR}/task.yaml`]: TASK,
    [`${TASK_DIR}/workspace/slugify.mjs`]: BROKEN,
    [`${TASK_DIR}/solution/slugify.mjs`]: FIXED,
    [`${TASK_DIR}/hidden/slugify.test.mjs`]: HIDDEN_TEST,
    ...(harness ? {} : { [`${TASK_DIR}/agent.mjs`]: STAND_IN }),
  };
}
