import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { entriesOfRun, recordEntries } from '@bench/report/history';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { testAsRoot } from '../../../test/support/root.js';
import { seedTrial, storeRun } from '../../html-report/test/stored-run.js';
import { startViewer } from '../src/index.js';

/** A viewer of the run `r`. Beside its results folder lies the run `outside`. */
async function served() {
  const [seed, cwd] = [await seedTrial(), project()];
  const [resultsDir, historyDir] = [join(cwd, 'results'), join(cwd, 'history')];
  const runDir = storeRun(seed, resultsDir, 'r', { a: { x: 'PPPF' } });
  const outside = storeRun(seed, cwd, 'outside', { a: { x: 'PPPP' } });
  writeFileSync(join(outside, 'trials/a/x/1/prompt.md'), 'private');
  const viewer = await startViewer({ resultsDir, historyDir, port: 0 });
  onTestFinished(() => viewer.close());
  const { port } = new URL(viewer.url);
  const ask = async (path, options = {}) => {
    const [response] = await once(request({ host: '127.0.0.1', port, path, ...options }).end(), 'response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };
  const json = async (path) => JSON.parse((await ask(path)).body);
  return { seed, ask, json, port, resultsDir, historyDir, runDir, outside };
}

test('it listens on one address, answers only to its own name, and only reads', async () => {
  const { ask, port, resultsDir, historyDir } = await served();
  const changed = () =>
    readdirSync(resultsDir, { recursive: true }).map((name) => statSync(join(resultsDir, name)).ctimeMs);
  const before = changed();
  for (const host of [`localhost:${port}`, '127.0.0.1:9000']) {
    expect((await ask('/api/report?run=r', { headers: { host } })).status).toBe(200);
  }
  for (const host of [`site.test:${port}`, 'localhost.site.test', `127.0.0.1.site.test:${port}`]) {
    for (const path of ['/', '/api/runs']) expect((await ask(path, { headers: { host } })).status).toBe(403);
  }
  for (const method of ['POST', 'PUT', 'DELETE']) expect((await ask('/api/runs', { method })).status).toBe(405);
  expect((await ask('/api/runs')).headers).not.toHaveProperty('access-control-allow-origin');
  expect(changed()).toEqual(before);
  await expect(once(connect(port, '127.0.0.2'), 'connect')).rejects.toThrow('ECONNREFUSED');
  await expect(startViewer({ resultsDir, historyDir, port: Number(port) })).rejects.toThrow(
    `port ${port}: it is in use`,
  );
});

testAsRoot('another user of the machine gets no answer', async () => {
  const { port } = await served();
  const statusAs = async (uid) => {
    const args = [
      '-q',
      '-s',
      '--noproxy',
      '*',
      '-o',
      '/dev/null',
      '-w',
      '%{http_code}',
      `http://127.0.0.1:${port}/api/runs`,
    ];
    return (await execa('curl', args, { uid, cwd: '/' })).stdout;
  };
  expect([await statusAs(0), await statusAs(65_534)]).toEqual(['200', '403']);
});

test('no name leads out of the results', async () => {
  const { ask } = await served();
  for (const path of [
    '/../outside/run.json',
    '/r/run.json',
    '/api/constructor',
    '/api/report?run=../outside',
    '/api/report?run=..',
    '/api/report?run=r&versus=..%2Foutside',
    '/api/evidence?trial=r/../../1',
    '/api/evidence?trial=r/../../../outside/trials/a/x/1',
    '/api/transcript?trial=../outside/trials/1',
  ]) {
    expect([403, 404], path).toContain((await ask(path)).status);
  }
});

test('no link leads out of them', async () => {
  const { ask, json, resultsDir, runDir, outside } = await served();
  const link = (from, to) => {
    rmSync(join(runDir, 'trials/a/x', from), { recursive: true });
    symlinkSync(join(outside, 'trials/a/x', to), join(runDir, 'trials/a/x', from));
  };
  symlinkSync(outside, join(resultsDir, 'linked'));
  link('1', '1');
  link('2/prompt.md', '1/prompt.md');
  link('3/result.json', '3/result.json');
  for (const path of ['report?run=linked', 'evidence?trial=r/a/x/1', 'evidence?trial=r/a/x/2']) {
    expect(await ask(`/api/${path}`), path).toMatchObject({ status: 403 });
  }
  expect((await json('/api/search?run=r&text=private')).hits).toEqual([]);
  expect((await json('/api/report?run=r')).results.damaged).toHaveLength(2);
  expect(await json('/api/runs')).toMatchObject({ runs: [{ name: 'r' }], unreadable: [{}] });
});

test('an audit or a regrade shows in the next answer', async () => {
  const { json, runDir } = await served();
  const standings = async () =>
    (await json('/api/report?run=r')).results.tasks[0].cells[0].trials.map((one) => one.standing);
  expect(await standings()).toEqual(['passed', 'passed', 'passed', 'failed']);
  writeFileSync(join(runDir, 'trials/a/x/4/manual-audit.yaml'), 'task_outcome: pass');
  const file = join(runDir, 'trials/a/x/1/result.json');
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), outcome: 'failed' }));
  expect(await standings()).toEqual(['failed', 'passed', 'passed', 'passed']);
});

test('a regression in the history names its run, marks a dirty commit and has its trials', async () => {
  const { seed, json, resultsDir, historyDir, runDir } = await served();
  const earlier = storeRun(seed, resultsDir, 'q', { a: { x: 'P' } }, { started_at: '2026-01-01T00:00:00Z' });
  const entries = [...entriesOfRun(earlier), ...entriesOfRun(runDir).map((entry) => ({ ...entry, dirty: true }))];
  await recordEntries(historyDir, entries);
  const [regression] = (await json('/api/history')).history.regressions;
  expect(regression).toMatchObject({ run_id: 'r', previous_run_id: 'q', dirty: true });
  expect(regression.trials.map(({ trial }) => trial.id)).toEqual([
    'r/a/x/1',
    'r/a/x/2',
    'r/a/x/3',
    'r/a/x/4',
    'q/a/x/1',
  ]);
});
