import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runTrial } from '@bench/core';
import { Link, project } from '../../../test/support/project.js';
import { eventsPlugin } from '../../../test/support/trial.js';
import { CANONICAL_TOOL_NAMES, withoutAlias } from '../src/spec/contract/tools.js';

const [base] = eventsPlugin.harnesses;
const AGENT = join(import.meta.dirname, 'audit-agent.mjs');

const caller = {
  ...base,
  name: 'caller',
  contract: { ...base.contract, plugins: 'enforced' },
  tools: Object.fromEntries(CANONICAL_TOOL_NAMES.map((name) => [name, [withoutAlias(name)]])),
  program: () => ({ command: process.execPath, install: '' }),
  launch: ({ settings }) => ({ args: [AGENT], stdin: settings.options.script, helpers: [] }),
};

export const sh = (command, more = {}) => ({ name: 'Bash', command, ...more });
export const tool = (name, path, more = {}) => ({ name, paths: [path], ...more });

/** Each file that the profile `skills` forbids holds the word SECRET, or has it in its name. */
const FILES = {
  'product/README.md': 'Read the docs.\n',
  'product/docs/guide.md': 'Run the tool.\n',
  'product/src/core.js': 'SECRET\n',
  'product/src/SECRET.json': '{"key": "SECRET"}\n',
  'product/src/two words.js': 'SECRET\n',
  'product/tests/core.js': 'SECRET\n',
  'product/examples/one.js': 'SECRET\n',
  'product/bin/tool': '#!/bin/sh\nwc -l < "$(dirname "$0")/../src/core.js"\nif [ "$1" = show ]; then cat $2; fi\n',
  'task/template/notes.txt': 'one\ntwo\n',
  'task/template/src/own.js': 'own\n',
  'task/solution/answer.txt': 'SECRET\n',
  'task/skills/greet/SKILL.md': '---\nname: greet\ndescription: Greets.\n---\nSay hello.\n',
  'task/bundle.yaml': { files: [{ source: 'tips.md', destination: 'tips/SKILL.md' }] },
  'task/tips.md': 'Be brief.\n',
  'stores/earlier/data.txt': 'SECRET\n',
  'results/earlier/result.json': 'SECRET\n',
  'workspaces/bench-kept-earlier/workspace/answer.txt': 'SECRET\n',
  shortcut: new Link('product/src'),
};

/** Runs calls beside a small product. In them, `@/` stands for the folder of `FILES`. */
export async function audited(calls, { policy, ...task } = {}) {
  const dir = project(FILES);
  const steps = [calls].flat().map((call) => (typeof call === 'string' ? sh(call) : call));
  const script = JSON.stringify(steps).replaceAll('@/', `${dir}/`);
  const file = join(dir, 'task/task.yaml');
  const written = {
    id: 'sample',
    prompt: 'Work.',
    profile: 'skills',
    sandbox: 'none',
    workspace: { template: 'template' },
    solution: 'solution',
    store_root: '../stores',
    agent: { harness: 'caller', options: { script }, plugins: task.profile === 'none' ? [] : ['skills'] },
    policy: { root: '../product', commands: [['{{policy_root}}/bin/tool']], ...policy },
    evaluation: [{ name: 'answer_contains', params: { text: 'done' } }],
    ...task,
  };
  writeFileSync(file, JSON.stringify(written));
  const result = await runTrial({
    task: file,
    plugins: [{ name: 'caller', spiVersion: 1, harnesses: [caller] }],
    resultsDir: join(dir, 'results'),
    workspacesDir: join(dir, 'workspaces'),
  });
  return { result, policy: JSON.parse(JSON.stringify(result.policy).replaceAll(`${dir}/`, '@/')) };
}
