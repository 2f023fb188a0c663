import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { benchJson, resultOf, rewrite, task } from './stored-run.js';

const BASELINE = '__snapshots__/a/default.snap';
const read = (cwd, name = BASELINE) => readFileSync(join(cwd, name), 'utf8');
const bodyOf = (text) => JSON.parse(text.replace(/^#.*\n/gm, ''));
const snapshotted = (script, snapshot = true, more = {}) => task('a', script, { snapshot, ...more });

async function run(cwd, env = {}, ...args) {
  const ran = await benchJson(['run', ...(args.includes('--trials') ? [] : ['--trials', '1']), ...args], { cwd, env });
  return { ...ran, result: resultOf(ran.runDir, 'a') };
}

test('a baseline is saved once, holds across trials and a CRLF checkout, regresses, and is updated', async () => {
  const script = String.raw`
    printf 'one\n%s\n%s\n' "$MODE" "$PWD/x $HOME $MY_TOKEN" > note.txt; printf '\0\377' > b.bin; rm gone; ln -s note.txt link
    head -c 20000 /dev/zero | tr '\0' x > long.txt
    [ $BENCH_TRIAL = 1 ] && echo '{"b": "yes", "a": 1}' || echo '{"a":1,"b":"yes"}'`;
  const cwd = project({ 'a.task.yaml': snapshotted(script, true, { workspace: { files: { gone: 'x' } } }) });
  const env = { MODE: 'two', MY_TOKEN: 'correct-horse-battery' };
  const first = await run(cwd, env, '--trials', '4', '--concurrency', '4');
  const statuses = [1, 2, 3, 4].map((trial) => resultOf(first.runDir, 'a', trial).snapshot.status);
  expect(statuses.sort()).toEqual(['matched', 'matched', 'matched', 'saved']);
  expect(readdirSync(join(cwd, '__snapshots__/a'))).toEqual(['default.snap']);
  expect(read(cwd)).toMatch(/^# bench snapshot\n# format: 1\n# task: a\n# arm: default\n# time: .+\n# commit: none\n/);
  expect(bodyOf(read(cwd))).toEqual({
    answer: { json: { a: 1, b: 'yes' } },
    files: {
      'b.bin': { change: 'added', base64: 'AP8=' },
      gone: { change: 'deleted' },
      link: { change: 'added', link: 'note.txt' },
      'long.txt': { change: 'added', text: [expect.stringMatching(/^x{1000}\.{3} .*20000 bytes, sha256 \w{64}\]$/)] },
      'note.txt': { change: 'added', text: ['one', 'two', '<workspace>/x <home> [redacted:MY_TOKEN]', ''] },
    },
  });

  rewrite(cwd, BASELINE, `\uFEFF${read(cwd).replace('commit: none', 'commit: abc').replaceAll('\n', '\r\n')}`);
  const changed = await run(cwd, { ...env, MODE: 'three', CI: 'true' });
  expect(changed.exitCode).toBe(1);
  expect(changed.result.snapshot).toMatchObject({ status: 'regressed', baseline: BASELINE });
  expect(changed.result.snapshot.diff.match(/^[-+] .*/gm)).toEqual(['-        "two",', '+        "three",']);

  const updated = await bench(['snapshot', 'update', '--task', 'a'], { cwd });
  expect(updated).toMatchObject({ exitCode: 0, stdout: expect.stringContaining(`a/default updated: ${BASELINE}`) });
  expect((await benchJson(['run', '--resume', changed.runDir], { env })).stderr).toContain('1 done, 0 to go');
  expect((await benchJson(['regrade', changed.runDir, '--workspaces-dir', project()], { env })).exitCode).toBe(0);
  expect(resultOf(changed.runDir, 'a')).toMatchObject({
    snapshot: { status: 'matched' },
    earlier_verdicts: [{ snapshot: { status: 'regressed' }, judging: null }],
  });
});

test('no baseline comes from CI or from a trial that fails its evaluators', async () => {
  const cwd = project({ 'a.task.yaml': snapshotted('echo $MODE') });
  expect((await run(cwd, { MODE: 'no' })).result).toMatchObject({ outcome: 'failed', snapshot: null });
  const refused = await benchJson(['snapshot', 'update'], { cwd });
  expect(refused.exitCode).toBe(2);
  expect(refused.summary.updates[0].reason).toContain('no trial of it passed');

  const missing = await run(cwd, { MODE: 'yes', CI: '1' });
  expect(missing).toMatchObject({ exitCode: 1, result: { snapshot: { status: 'missing' } } });
  expect(existsSync(join(cwd, BASELINE))).toBe(false);
  expect((await benchJson(['snapshot', 'update'], { cwd })).summary.updates[0].status).toBe('saved');
  expect((await run(cwd, { MODE: 'yes', CI: '1' }, '--mock-llm')).result.snapshot.status).toBe('matched');
});

test('a corrupt baseline is an error, and neither a run nor an update overwrites it', async () => {
  const cut = '# bench snapshot\n# format: 1\n{"answer": {"te';
  const cwd = project({ 'a.task.yaml': snapshotted('echo yes'), [BASELINE]: cut });
  const { result, exitCode } = await run(cwd);
  expect(exitCode).toBe(2);
  expect(result.error.message).toContain(`${BASELINE} is corrupt`);
  for (const text of [cut, '', '# bench snapshot\n# format: 1\n{"answer": 1}']) {
    rewrite(cwd, BASELINE, text);
    const update = await bench(['snapshot', 'update'], { cwd });
    expect(update).toMatchObject({ exitCode: 2, stdout: expect.stringContaining('is corrupt') });
    expect(read(cwd)).toBe(text);
  }
  rmSync(join(cwd, BASELINE));
  expect((await bench(['snapshot', 'update'], { cwd })).exitCode).toBe(0);
  expect(bodyOf(read(cwd)).answer).toEqual({ text: ['yes', ''] });
});

test('an update takes the commonest result, and a narrowed snapshot needs a regrade but no agent', async () => {
  const script = `n=$((BENCH_TRIAL / 2)); echo $n > a.log; echo x > a.txt; echo '{"say": "yes", "in": [{"at": '$n'}]}'`;
  const cwd = project({ 'a.task.yaml': snapshotted(script) });
  const { runDir } = await run(cwd, {}, '--trials', '3', '--concurrency', '1');
  const update = async () => (await benchJson(['snapshot', 'update'], { cwd })).summary.updates[0];
  expect(await update()).toMatchObject({ status: 'updated', trial: 2, differing_trials: [1] });

  rewrite(cwd, 'a.task.yaml', snapshotted(script, { files: ['!*.log'], ignore_keys: ['at'] }));
  expect((await update()).reason).toContain('bench regrade');
  await benchJson(['regrade', runDir]);
  expect(await update()).toMatchObject({ status: 'updated', differing_trials: [] });
  expect(bodyOf(read(cwd))).toEqual({
    answer: { json: { say: 'yes', in: [{ at: '<ignored>' }] } },
    files: { 'a.txt': { change: 'added', text: ['x', ''] } },
  });
});

test('each arm has its own baseline, and so has an agent that the scripted model drives', async () => {
  const cwd = project({
    'bench.yaml': { plugins: ['./driven.mjs'] },
    'driven.mjs': `
      import { EMPTY_CONTRACT, NO_TOOLS, z } from '${new URL('../../core/dist/entries/spi.js', import.meta.url)}';
      import pi from '${new URL('../../../harnesses/pi/dist/index.js', import.meta.url)}';
      export default { name: 'driven', spiVersion: 1, harnesses: [{
        name: 'driven', contract: EMPTY_CONTRACT, tools: NO_TOOLS, options: z.strictObject({}), mock: pi.harnesses[0].mock,
        program: () => ({ command: 'echo', install: 'install a shell' }),
        launch: ({ trial, endpoint }) => ({ args: ['yes', trial.arm, endpoint ? 'scripted' : 'real'], stdin: '' }),
      }] };`,
    'a.task.yaml': snapshotted('', true, { agent: { harness: 'driven' }, mock: [{ say: 'yes' }] }),
    'e.yaml': { id: 'e', tasks: ['a.task.yaml'], trials: 1, arms: [{ id: 'x' }, { id: 'y' }] },
  });
  expect((await benchJson(['run', '-e', 'e.yaml'], { cwd })).exitCode).toBe(0);
  const scripted = await benchJson(['run', '-e', 'e.yaml', '--mock-llm'], { cwd });
  expect(scripted.exitCode).toBe(0);
  expect((await benchJson(['regrade', scripted.runDir])).exitCode).toBe(0);
  expect((await bench(['snapshot', 'update'], { cwd })).stdout).toContain('Wrote 0 baselines');
  const said = (name) => bodyOf(read(cwd, `__snapshots__/a/${name}.snap`)).answer.text[0];
  expect(['x', 'y', 'scripted/x'].map(said)).toEqual(['yes x real', 'yes y real', 'yes x scripted']);
});

test('an agent that is shown the folder of its task sees no baseline, even one saved during the run', async () => {
  const script = 'cat "$0/shown" "$0"/__snapshots__/a/* 2>/dev/null; true';
  const agent = { harness: 'command', options: { run: ['sh', '-c', script, '{{task_dir}}'] } };
  const cwd = project({ 'a.task.yaml': snapshotted('', true, { agent, sandbox: 'bubblewrap' }), shown: 'yes' });
  const { runDir } = await run(cwd, {}, '--trials', '2', '--concurrency', '1');
  expect(resultOf(runDir, 'a', 2)).toMatchObject({ answer: 'yes', snapshot: { status: 'matched' } });
});

test("a repair saves no baseline, and leaves the first attempt's snapshot", async () => {
  const script = '[ -e tried ] && echo yes || echo no; touch tried';
  const cwd = project({ 'a.task.yaml': snapshotted(script, { files: false }) });
  const { runDir, arm } = await run(cwd, {}, '--heal');
  expect(arm.counts.healed).toBe(1);
  expect(bodyOf(read(runDir, 'trials/a/default/1/snapshot.snap')).answer).toEqual({ text: ['no', ''] });
  expect((await bench(['snapshot', 'update'], { cwd })).exitCode).toBe(2);
  expect(existsSync(join(cwd, BASELINE))).toBe(false);
});
