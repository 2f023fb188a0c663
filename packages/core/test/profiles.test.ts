import { join } from 'node:path';
import { expect, test } from 'vitest';
import command from '../../../harnesses/command/src/index.js';
import { Link, project } from '../../../test/support/project.js';
import { loadProject } from '../src/plan/load/project.js';
import { resolvePlan } from '../src/plan/plan.js';
import { createRegistry } from '../src/plan/registry/registry.js';

const TASK = {
  id: 'a',
  prompt: 'Go.',
  agent: { harness: 'command', options: { run: ['true'] } },
  evaluation: [{ name: 'answer_contains', params: { text: 'yes' } }],
  workspace: { template: 'template' },
  solution: 'solution',
  profile: 'skills',
  instruction_bundle: 'bundle.yaml',
};
const bundle = (...pairs) => ({
  'bundle.yaml': { files: pairs.map(([source, destination]) => ({ source, destination })) },
});
const base = (text) => ({ 'bench.yaml': { prompts: { base: 'base.md' } }, 'base.md': text });

function plan(files, defines = [], plugin = command) {
  const all = {
    'task.yaml': TASK,
    'kv/SKILL.md': 'Use kv.',
    'solution/answer': '3',
    'template/.agent/skills/own.md': 'x',
    '../outside.md': 'x',
    ...bundle(['kv', 'kv']),
    ...files,
  };
  const cwd = join(project(Object.fromEntries(Object.entries(all).map(([name, is]) => [`p/${name}`, is]))), 'p');
  try {
    const registry = createRegistry([plugin]);
    return resolvePlan({
      project: loadProject({ cwd, env: {} }),
      cwd,
      paths: [],
      registry,
      flags: {},
      defines,
      mock: false,
    });
  } catch (error) {
    return error;
  }
}

test.each([
  ['security', 'leaves .agent/skills/', bundle(['kv', '../kv'])],
  ['security', 'leaves .agent/skills/', bundle(['kv', '/kv'])],
  ['security', 'leaves .agent/skills/', bundle(['kv', '.agent/skills/../../kv'])],
  ['security', 'is outside', bundle(['../outside.md', 'kv'])],
  ['security', 'leads to', { 'kv/link': new Link('../../outside.md') }],
  ['invalid', 'links to a folder that holds it', { 'kv/loop': new Link('.') }],
  ['invalid', 'cannot be read', { 'kv/dangling': new Link('gone') }],
  ['invalid', 'does not exist', bundle(['gone', 'kv'])],
  ['invalid', 'collides with an earlier file', bundle(['kv', 'kv'], ['kv/SKILL.md', 'KV/skill.md'])],
  ['invalid', 'collides with an earlier folder', bundle(['kv', 'kv'], ['kv/SKILL.md', 'kv'])],
  ['invalid', 'collides with the workspace', bundle(['kv/SKILL.md', 'own.md'])],
  ['invalid', 'the answers', { 'kv/link': new Link('../solution/answer') }],
  ['invalid', 'the answers', bundle(['task.yaml', 'a.md'])],
  ['invalid', 'no profile is set', {}, ['profile=null']],
  ['invalid', 'is not a known placeholder', base('{{product}}')],
  ['invalid', 'is not a known placeholder', base('{{ workspace_path }}')],
  ['invalid', 'has no value', base('{{server_url}}')],
  ['invalid', 'has no value', base('{{command_prefix}}')],
  ['invalid', 'needs another name', { 'bench.yaml': { variables: { port: 1 } } }],
])('refusal %#, %s: %s', (kind, message, files, defines = []) => {
  expect(plan(files, defines).problems).toMatchObject([{ kind, message: expect.stringContaining(message) }]);
});

test('the profile none is refused beside agent.plugins', () => {
  const { problems } = plan({}, ['profile=none', 'agent.plugins=[kv]']);
  expect(problems[0]).toMatchObject({ key: 'agent.plugins', message: expect.stringContaining('"none" forbids') });
});

test('a bundle has one hash however its files are named, and another for other content', () => {
  const hashOf = (files) => plan(files).tasks[0].bundle.sha256;
  const plain = hashOf({});
  expect(hashOf(bundle(['kv/SKILL.md', '.agent/skills/kv/SKILL.md']))).toBe(plain);
  expect(hashOf({ link: new Link('kv/SKILL.md'), ...bundle(['link', 'kv/SKILL.md']) })).toBe(plain);
  expect(hashOf(bundle(['kv/SKILL.md', 'kv/']))).toBe(plain);
  expect(hashOf({ 'kv/SKILL.md': 'Other.' })).not.toBe(plain);
});

test('a harness judges the layered prompt', () => {
  const refuse = (_settings, { prompt }) => [{ key: 'harness', message: prompt, fix: 'shorten it' }];
  const plugin = { ...command, harnesses: [{ ...command.harnesses[0], refuse }] };
  expect(plan(base('Rules.'), [], plugin).problems[0].message).toMatch(/^Rules\.\n\n.*kv\/SKILL\.md.*\n\nGo\.$/s);
});
