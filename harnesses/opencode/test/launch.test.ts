import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { refusalsBy } from '../../../packages/core/src/plan/checks/refusals.js';
import { project } from '../../../test/support/project.js';
import plugin from '../src/index.js';

const [opencode] = plugin.harnesses;
const settingsOf = (settings) => ({ harness: 'opencode', model: 'acme/m1', options: {}, ...settings });

function launch(settings = {}, context = {}) {
  const result = opencode.launch({
    prompt: '--help me',
    settings: settingsOf(settings),
    workspace: '/trial/workspace',
    home: '/trial/home',
    ...context,
  });
  const pathsText = result.files[result.env.OPENCODE_CONFIG.replace('/trial/home/', '')];
  return { ...result, config: JSON.parse(result.env.OPENCODE_CONFIG_CONTENT), pathsText };
}

const rules = (settings) => Object.entries(launch(settings).config.permission).map((rule) => rule.join(' '));
const refusals = (settings, mock = false) => refusalsBy(opencode, settingsOf(settings), { mock });
const endpoint = (fields = {}) => ({
  url: 'http://127.0.0.1:1/v1',
  apiKey: 'the-key',
  headers: {},
  scripted: false,
  ...fields,
});

describe('permission rules, of which the last match wins', () => {
  const kept = ['external_directory allow', 'doom_loop allow'];

  test('an allowlist denies all first, and the rules that name no tool come after', () => {
    expect(rules({ allowed_tools: ['Read', 'Write', 'Edit', 'Agent'] })).toEqual([
      '* deny',
      'read allow',
      'edit allow',
      'task allow',
      ...kept,
    ]);
  });

  test('a denylist leaves the other tools alone', () => {
    expect(rules({ disallowed_tools: ['Bash', 'Write', 'Edit'] })).toEqual(['bash deny', 'edit deny', ...kept]);
  });

  test('a tool on both lists is denied', () => {
    expect(rules({ allowed_tools: ['Read', 'Bash'], disallowed_tools: ['Bash'] })).toEqual([
      '* deny',
      'read allow',
      'bash deny',
      ...kept,
    ]);
  });

  test('plan mode with an allowlist is their intersection', () => {
    expect(rules({ permission_mode: 'plan', allowed_tools: ['Read', 'Bash'] })).toEqual([
      '* deny',
      'read allow',
      ...kept,
    ]);
  });

  test.each([{ permission_mode: 'plan', allowed_tools: ['Bash'] }, { allowed_tools: ['NotebookEdit'] }])(
    '%j leaves no tool',
    (settings) => expect(rules(settings)).toEqual(['* deny', ...kept]),
  );

  test('an empty allowlist leaves the MCP tools, unless one would share its name with another tool', () => {
    const withServer = (name, tool) => launch({ allowed_tools: [] }, { mcpServers: [{ name, tools: [tool] }] });
    expect(withServer('my-docs', 'look.up').config.permission).toMatchObject({
      '*': 'deny',
      'my-docs_look_up': 'allow',
    });
    expect(() => withServer('apply', 'patch')).toThrow('mcp__apply__patch "apply_patch", which is taken');
  });

  test('bypassPermissions denies nothing', () => {
    expect(rules({ permission_mode: 'bypassPermissions' })).toEqual(kept);
  });
});

describe('refusals', () => {
  test.each([
    [{ allowed_tools: ['Read', 'Write'] }, 'allowed_tools', 'Write without Edit'],
    [{ disallowed_tools: ['Write'] }, 'disallowed_tools', 'Edit without Write'],
    [{ allowed_tools: ['Write', 'Edit'], disallowed_tools: ['Edit'] }, 'disallowed_tools', 'Write without Edit'],
    [{ plugins: ['/skills'], allowed_tools: ['Read'] }, 'plugins', 'Skill'],
    [{ plugins: ['/skills'], disallowed_tools: ['Skill'] }, 'disallowed_tools', 'Skill'],
    [{ model: undefined }, 'model', 'needs a model'],
    [{ model: 'sonnet' }, 'model', 'provider/model'],
    [{ model: 'anthropic/' }, 'model', 'provider/model'],
    [{ endpoint: { url: 'http://127.0.0.1:1' }, login_file: '/auth.json' }, 'login_file', 'endpoint'],
  ])('%j is refused', (settings, key, words) => {
    expect(refusals(settings)).toMatchObject([{ key, message: expect.stringContaining(words) }]);
  });

  test.each([
    { allowed_tools: ['Write', 'Edit'] },
    { permission_mode: 'plan', allowed_tools: ['Read', 'Write'] },
    { permission_mode: 'plan', plugins: ['/skills'] },
    { model: 'openrouter/qwen/qwen3-coder' },
  ])('%j is kept', (settings) => expect(refusals(settings)).toEqual([]));

  test('the scripted model needs no model name', () => {
    expect(refusals({ model: undefined }, true)).toEqual([]);
  });
});

describe('text stays text', () => {
  test('the prompt goes to standard input and the system prompt to a file', () => {
    const { args, env, stdin, files, config } = launch({ system_prompt: 'Say {env:HOME}.' });
    expect(stdin).toBe('--help me');
    expect(JSON.stringify([args, env])).not.toMatch(/help me|Say /);
    expect(files[config.instructions[0].replace('/trial/home/', '')]).toBe('Say {env:HOME}.');
  });

  test('no header or path is left where OpenCode would expand it', () => {
    const odd = '\\{env:HOME}{file:/x}';
    const { env, config, pathsText } = launch(
      { model: `acme/${odd}` },
      { endpoint: endpoint({ headers: { 'x-team': odd } }), skillsDir: `/${odd}` },
    );
    expect(env.OPENCODE_CONFIG_CONTENT + pathsText).not.toMatch(/\{(env|file):/);
    expect(config.provider.acme.options.headers).toEqual({ 'x-team': odd });
    expect(JSON.parse(pathsText).skills.paths).toEqual([`/${odd}`]);
  });
});

describe("the workspace's own files", () => {
  const skill = '---\nname: tidy\ndescription: Tidies.\n---\n';
  const files = {
    'CLAUDE.md': 'Own.',
    'src/AGENTS.md': 'Nested.',
    'src/CLAUDE.md': 'Passed over.',
    '.cursor/rules/a.md': 'Named.',
    '.claude/skills/tidy/SKILL.md': skill,
    '.agents/skills/tidy/SKILL.md': skill,
    'opencode.jsonc': '{"instructions": ["./.cursor/rules/*.md", "../*.md", "link.md",]} // A comment.',
  };

  test('OpenCode is given those that the settings name, one skill of each name, and nothing from outside', () => {
    const inside = Object.entries(files).map(([path, text]) => [`ws/${path}`, text]);
    const workspace = join(project({ ...Object.fromEntries(inside), 'above.md': 'Above.' }), 'ws');
    symlinkSync('../above.md', join(workspace, 'link.md'));
    expect(JSON.parse(launch({}, { workspace }).pathsText.replaceAll(`${workspace}/`, ''))).toEqual({
      instructions: ['CLAUDE.md', '.cursor/rules/a.md', 'AGENTS.md'],
      skills: { paths: ['.agents/skills/tidy'] },
    });
  });

  test('those that need a tool are declared only with it', () => {
    const declared = (settings) => opencode.projectFiles(new Map(Object.entries(files)), settingsOf(settings));
    const atStart = ['CLAUDE.md', '.cursor/rules/a.md'];
    expect(declared({})).toEqual([...atStart, 'src/AGENTS.md', '.agents/skills/tidy/SKILL.md']);
    expect(declared({ allowed_tools: ['Bash'] })).toEqual(atStart);
  });

  test('settings that cannot be read are an error', () => {
    const workspace = project({ 'opencode.json': '{"instructions": "A.md"}' });
    expect(() => launch({}, { workspace })).toThrow(/opencode\.json is not valid.*instructions/s);
  });
});

describe('the provider', () => {
  test("an endpoint's key travels in a variable of its own", () => {
    const { env, config, files, args } = launch({}, { endpoint: endpoint() });
    expect(env[config.provider.acme.env[0]]).toBe('the-key');
    expect(JSON.stringify([config, files, args])).not.toContain('the-key');
  });

  test.each([
    ['anthropic', 'http://gateway/', 'http://gateway/v1'],
    ['anthropic', 'http://gateway/v1', 'http://gateway/v1'],
    ['google', 'http://gateway', 'http://gateway/v1beta'],
    ['acme', 'http://gateway/api', 'http://gateway/api'],
  ])('%s at %s is called at %s', (provider, url, baseURL) => {
    const { config } = launch({ model: `${provider}/m1` }, { endpoint: endpoint({ url }) });
    expect(config.provider[provider].options.baseURL).toBe(baseURL);
  });

  test("only the scripted model's price is handed to OpenCode", () => {
    const model = (scripted) =>
      launch({}, { endpoint: endpoint({ scripted }), price: { input: 1, output: 2 } }).config.provider.acme.models.m1;
    expect(model(true)).toEqual({ cost: { input: 1, output: 2, cache_read: 1, cache_write: 1 } });
    expect(model(false)).toEqual({});
  });

  test.each([
    [{ model: 'anthropic/claude-sonnet-4-6' }, ['ANTHROPIC_API_KEY']],
    [{ model: 'openrouter/anthropic/claude-sonnet-4.6' }, ['OPENROUTER_API_KEY']],
    [{ model: 'anthropic/claude-sonnet-4-6', endpoint: { url: 'http://gateway' } }, []],
    [{ model: 'constructor/m1' }, []],
  ])('%j is passed %j', (settings, variables) => {
    expect(opencode.keyVariables(settingsOf(settings))).toEqual(variables);
  });
});
