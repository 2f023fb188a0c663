import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml, stringify } from 'smol-toml';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { project } from '../../../test/support/project.js';
import { networkSchema, REGISTRY_HOSTS } from '../../core/src/spec/schema/network.js';
import { importHarbor } from '../src/import/harbor/index.js';
import { benchJson, harborTask } from './harbor-support.js';

const [PUBLIC, NONE] = [{ network_mode: 'public' }, { network_mode: 'no-network' }];
const only = (...allowed_hosts) => ({ network_mode: 'allowlist', allowed_hosts });
const note = (words, grading) => ({ message: expect.stringContaining(words), grading });
const PORTS = note('other than 80 and 443', false);
const [NARROWER, WIDER] = ['narrower', 'wider'].map((how) => note(`${how} network of the verifier`, true));

/** The network of the one task under a folder, which must be valid in a task file, and the notes about it. */
async function importedFrom(source) {
  const [{ path, files, notes }] = (await importHarbor(source)).converted;
  const network = networkSchema.parse(parse(files[`${path}/task.yaml`].text).network);
  return { network, notes: notes.filter(({ message }) => message.includes('network')) };
}

async function exported(settings) {
  const evaluation = [{ name: 'file_exists', params: { expected_files: ['made'] } }];
  const cwd = project({ 'task.yaml': { id: 'a', prompt: 'Work.', evaluation, ...settings } });
  const { json, said } = await benchJson(cwd, 'export', 'harbor', '.', '--out', 'out');
  expect(json?.converted, said).toHaveLength(1);
  const dir = join(cwd, 'out/a');
  return { dir, config: parseToml(readFileSync(join(dir, 'task.toml'), 'utf8')), notes: json.converted[0].notes };
}

test.each([
  [{}, 'open', []],
  [{ environment: { allow_internet: true } }, 'open', []],
  [{ environment: { allow_internet: false } }, 'closed', []],
  [{ environment: { allow_internet: false, ...PUBLIC } }, 'open', []],
  [{ environment: NONE }, 'closed', []],
  [{ environment: only() }, 'closed', []],
  [{ agent: NONE, verifier: NONE }, 'closed', []],
  [{ environment: only('a.test'), agent: NONE, verifier: NONE }, 'closed', []],
  [{ agent: only('a.test', 'b.test'), verifier: only('B.test.', 'a.test') }, { allow: ['a.test', 'b.test'] }, [PORTS]],
  [{ agent: NONE }, 'closed', [WIDER]],
  [{ environment: { allow_internet: false }, agent: PUBLIC }, 'open', [NARROWER]],
  [{ environment: NONE, verifier: only('pypi.org') }, 'closed', [WIDER]],
  [{ agent: only('a.test'), verifier: only('b.test') }, { allow: ['a.test'] }, [NARROWER, WIDER, PORTS]],
  [{ environment: NONE, verifier: { environment_mode: 'separate' } }, 'closed', []],
  [{ environment: NONE, verifier: { environment: { cpus: 1 } } }, 'closed', [WIDER]],
  [{ environment: NONE, verifier: { environment: { allow_internet: false } } }, 'closed', []],
  [
    { environment: only('*.a.test', '192.0.2.1', '192.0.2.2/32', '2001:DB8:0::1', 'localhost', '::1') },
    { allow: ['*.a.test', '192.0.2.1', '192.0.2.2', '[2001:db8::1]'] },
    [PORTS],
  ],
  [
    { environment: only('192.0.2.0/24', '2001:db8::/32', '*.test', 'registries', '127.0.0.1:5432') },
    'closed',
    [note('192.0.2.0/24, 2001:db8::/32, *.test, registries, 127.0.0.1:5432 in allowed_hosts', true)],
  ],
  [{ environment: only('0.0.0.0/0') }, 'open', []],
])('%j is imported with the network %j', async (config, network, notes) => {
  const source = project(harborTask('a', { 'task.toml': stringify(config) }));
  expect(await importedFrom(source)).toEqual({ network, notes });
});

test.each([
  [{}, NONE, 'closed'],
  [{ agent: { harness: 'command', options: { run: ['true'] } } }, PUBLIC, 'open'],
  [{ network: 'open' }, PUBLIC, 'open'],
  [{ network: { allow: ['*.a.test'] } }, only('*.a.test'), { allow: ['*.a.test'] }],
  [{ network: { allow: ['registries', 'pypi.org'] } }, only(...REGISTRY_HOSTS), { allow: ['registries', 'pypi.org'] }],
  [{ network: { allow: ['127.0.0.1:5432'] } }, NONE, { allow: ['127.0.0.1:5432'] }],
])('%j is exported for the agent and the verifier, and comes back', async (settings, policy, network) => {
  const { dir, config } = await exported(settings);
  expect(config).toMatchObject({ agent: policy, verifier: policy });
  expect(config.environment.network_mode).toBeUndefined();
  expect(await importedFrom(dir)).toEqual({ network, notes: [] });
});

test('an export names the entries that Harbor cannot keep, and an import restores them', async () => {
  const network = { allow: ['db.test:5432', '[2001:db8::1]', 'localhost:8080', 'my_host'] };
  const { dir, config, notes } = await exported({ network });
  expect(config.agent.allowed_hosts).toEqual(['db.test', '2001:db8::1']);
  expect(notes).toEqual([note('localhost:8080, my_host in', true), note('ports of db.test:5432 in', false)]);
  expect(await importedFrom(dir)).toEqual({ network, notes: [] });
});

test.each([
  [NONE, 'closed'],
  [PUBLIC, 'open'],
  [only('a.test', 'b.test'), { allow: ['a.test', 'b.test'] }],
])('an edit to %j wins over the list that the export kept', async (policy, network) => {
  const { dir, config } = await exported({ network: { allow: ['a.test:8443'] } });
  writeFileSync(join(dir, 'task.toml'), stringify({ ...config, agent: policy, verifier: policy }));
  expect((await importedFrom(dir)).network).toEqual(network);
});
