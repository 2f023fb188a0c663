import { createServer } from 'node:http';
import { describe, expect, test } from 'vitest';
import { companyProxy, INTERNAL_HOST, secureServer } from '../../../test/support/company.js';
import { project } from '../../../test/support/project.js';
import { listening, withVariables } from '../../../test/support/provider.js';
import { shellAgent, trial } from '../../../test/support/trial.js';
import { networkAdvice } from '../src/records/notices.js';
import { mirrorsOf } from '../src/stages/network/mirrors.js';
import { grader } from './sandbox-support.js';

async function ownServer() {
  const hits = [];
  const port = await listening(createServer(({ url }, response) => response.end(`hit ${hits.push(url)}`)));
  return { hits, address: `127.0.0.1:${port}`, port };
}

test('a generic harness is open by default, and can be closed to its agent and its graders', async () => {
  const { hits, address } = await ownServer();
  const task = {
    agent: shellAgent(`curl -s ${address}/agent`),
    evaluation: [grader('curl', '-sf', `${address}/grader`)],
  };
  const closed = (await trial({ ...task, network: 'closed' })).result;
  expect(closed).toMatchObject({ outcome: 'failed', network: { mode: 'closed' }, policy: { validity: 'clean' } });
  expect(hits).toEqual([]);
  const open = (await trial(task)).result;
  expect(open).toMatchObject({ outcome: 'passed', network: { mode: 'open' }, policy: { validity: 'unauditable' } });
  expect(hits).toEqual(['/agent', '/grader']);
});

test.for(['127.0.0.1', 'localhost'])('an allowed port of %s works as it is, and no other does', async (host) => {
  const [allowed, other] = [await ownServer(), await ownServer()];
  const raw = `exec 3<>/dev/tcp/127.0.0.1/${allowed.port}; printf 'GET /raw HTTP/1.0\\r\\n\\r\\n' >&3; tail -1 <&3`;
  const { result } = await trial({
    network: { allow: [`${host}:${allowed.port}`] },
    agent: { harness: 'command', options: { run: ['bash', '-c', `${raw}; curl -s ${other.address}; echo ' done'`] } },
    evaluation: [grader('curl', '-sf', `${host}:${allowed.port}/grader`)],
  });
  expect(result).toMatchObject({
    outcome: 'passed',
    answer: 'hit 1 done\n',
    network: { mode: 'allow', reached: [`${host}:${allowed.port}`] },
  });
  expect([allowed.hits, other.hits]).toEqual([['/raw', '/grader'], []]);
  expect(result.policy).toMatchObject({
    validity: 'unauditable',
    reason: expect.stringContaining('what it fetched there is not seen'),
  });
});

test('what only a grader fetches leaves the trial clean', async () => {
  const { address } = await ownServer();
  const { result } = await trial({
    network: { allow: [address] },
    agent: shellAgent('echo done'),
    evaluation: [grader('curl', '-sf', address)],
  });
  expect(result).toMatchObject({ outcome: 'passed', network: { reached: [address] }, policy: { validity: 'clean' } });
});

test('a command keeps its own loopback', async () => {
  const serve = `require('http').createServer((_, r) => r.end('done')).listen(3000, async () => { console.log(await (await fetch('http://localhost:3000')).text()); process.exit() })`;
  const { result } = await trial({
    network: 'closed',
    agent: { harness: 'command', options: { run: ['node', '-e', serve] } },
  });
  expect(result).toMatchObject({ outcome: 'passed', network: { reached: [], refused: [] } });
});

test('refused hosts are in the result, and a failure shows the line to add', async () => {
  const { result, read } = await trial({
    network: { allow: ['*.example.org'] },
    agent: shellAgent('curl -s https://pypi.org/simple/; curl -s http://docs.example.com:8080/'),
    evaluation: [grader('curl', '-sf', 'https://registry.npmjs.org/')],
  });
  expect(result.network.refused).toEqual(['docs.example.com:8080', 'pypi.org', 'registry.npmjs.org']);
  const line = 'network: {allow: ["*.example.org", "docs.example.com:8080", registries]}';
  expect(networkAdvice(result)).toContain(line);
  expect(read('report.md')).toContain(line);
  expect(networkAdvice({ ...result, outcome: 'passed' })).toBeUndefined();
});

test.for([[{ allow: [INTERNAL_HOST] }], ['open']])(
  "%j: the company's proxy and certificate are used",
  async ([network]) => {
    const { port, certificate } = await secureServer({ body: 'done' });
    const company = await companyProxy(port);
    withVariables({ https_proxy: company.url, no_proxy: '', NO_PROXY: '', CURL_CA_BUNDLE: certificate });
    const { result } = await trial({ network, agent: shellAgent(`curl -sS https://${INTERNAL_HOST}/`) });
    expect(result.answer).toBe('done');
    expect(company.asked).toHaveLength(1);
  },
);

describe('registries', () => {
  test("a user's mirror is allowed and passed on, without its password", async () => {
    const { hits, address } = await ownServer();
    withVariables({ PIP_INDEX_URL: `http://user:long-password@${address}/simple` });
    const { result } = await trial({
      network: { allow: ['registries'] },
      agent: shellAgent('echo "$PIP_INDEX_URL"; curl -s "$PIP_INDEX_URL"'),
    });
    expect(result.answer).toBe(`http://${address}/simple\nhit 1`);
    expect(hits).toEqual(['/simple']);
  });

  test("mirrors are read from each tool's settings, as people save them", () => {
    const HOME = project({
      '.npmrc':
        '\uFEFFregistry = "https://npm.example.com/r/"\r\n; registry=https://old.example.com\r\n@team:registry=https://team.example.com:8443\r\n',
      '.config/pip/pip.conf':
        '[global]\nindex-url: https://pip.example.com/simple\nextra-index-url =\n  https://more.example.com/simple\n',
      '.cargo/config.toml': '[source.m]\nregistry = "sparse+https://cargo.example.com/index/"\n',
      '.m2/settings.xml':
        '<settings xmlns="http://maven.apache.org/S"><mirror>\n<url>https://maven.example.com/m</url></mirror></settings>',
    });
    const { hosts, variables } = mirrorsOf({ HOME, GOPROXY: 'https://go.example.com,direct' });
    expect(hosts.filter((host) => host.includes('example')).map((host) => host.replace('.example.com', ''))).toEqual([
      'npm',
      'team:8443',
      'pip',
      'more',
      'go',
      'cargo',
      'maven',
    ]);
    expect(variables).toMatchObject({
      npm_config_registry: 'https://npm.example.com/r/',
      PIP_INDEX_URL: 'https://pip.example.com/simple',
    });
  });
});

test.for([
  [{ network: { allow: ['https://docs.example.com/guide'] } }, 'write docs.example.com'],
  [{ network: { allow: ['localhost'] } }, 'needs a port from 1024 up'],
  [{ network: { allow: ['*'] } }, 'must be registries, or a host'],
  [{ network: { allow: ['*.com'] } }, 'must be registries, or a host'],
  [{ network: { allow: ['example.com:99999'] } }, 'must be registries, or a host'],
  [{ network: 'close' }, 'closed'],
  [{ network: 'closed', sandbox: 'none' }, 'cannot be closed in the sandbox "none"'],
])('%j is refused', async ([task, message]) => {
  await expect(trial({ agent: shellAgent('true'), ...task })).rejects.toThrow(message);
});

test("the trial's folders have the same paths every time, for the agent and its graders", async () => {
  const { result, read } = await trial(
    {
      profile: 'none',
      setup: 'setup.mjs',
      agent: shellAgent(
        'echo "$(pwd -P) $HOME $TMPDIR" | tee real; ln -s "$PWD/real" link; cmp real "$(cat host-path)"',
      ),
      evaluation: [
        grader(
          'sh',
          '-c',
          'test "$(cut -d" " -f1 link)" = "$1" && test "$1" = "$(pwd -P)"',
          'sh',
          '{{workspace_path}}',
        ),
        { name: 'file_exists', params: { expected_files: ['link'] } },
      ],
    },
    {
      'setup.mjs': `import fs from 'node:fs'; export default () => fs.writeFileSync('host-path', process.cwd() + '/real')`,
    },
  );
  expect(result).toMatchObject({
    outcome: 'passed',
    stop_reason: 'completed',
    answer: '/bench-trial/workspace /bench-trial/home /bench-trial/tmp\n',
  });
  expect(read('prompt.md')).toContain('/bench-trial/workspace');
});
