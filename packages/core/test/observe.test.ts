import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { project } from '../../../test/support/project.js';
import { shellAgent, trial } from '../../../test/support/trial.js';
import { observed, studied } from './observe-support.js';
import { sleeper, variant, variantAgent } from './sandbox-support.js';

afterEach(() => void vi.unstubAllEnvs());

const evaluation = [{ name: 'answer_contains', params: { text: 'done' } }];

async function watch(sandbox, script, files = [], task = {}) {
  const { root, policy } = studied(files);
  const agent = shellAgent(`R=${root}\n${script}\necho done`);
  const { result, dir } = await trial({ agent, policy, sandbox, evaluation, ...task });
  return { result, dir, root, ...observed(dir, root) };
}

const READS = {
  variable: 'f=$R/vari; cat "$f"able',
  python: `python3 -c "open('$R/python').read()"`,
  thread: `node -e "fs.promises.readFile('$R/thread')"`,
  script: 'echo "cat $R/script" > s.sh; sh s.sh',
  link: 'ln -s $R/link l; cat l; rm l',
  relative: '(cd $R/own && cat ../relative)',
  descriptor: `python3 -c "import os; open('/proc/self/fd/%d' % os.open('$R/descriptor', os.O_PATH))"`,
  detached: 'setsid -w env -i /bin/cat $R/detached',
  redirected: 'node $R/product.mjs < $R/redirected',
  handed: 'node $R/product.mjs $R/handed',
  'odd "name>\n = 3': 'cat $R/odd*',
};

describe.each(['bubblewrap', 'none'])('under %s', (sandbox) => {
  test('each way to read is seen, and nothing that the product opens for itself', async () => {
    const innocent = 'node $R/product.mjs; (cd $R; node ./product.mjs); test -f $R/unread; echo $R/unread';
    const script = `${Object.values(READS).join('\n')}\n${innocent}\nls $R/listed; cat $R/missing; echo oops >&2`;
    const seen = await watch(sandbox, script, [...Object.keys(READS), 'unread', 'listed/file']);
    expect(seen.result).toMatchObject({ outcome: 'passed', answer: expect.stringContaining('product ran') });
    expect(seen).toMatchObject({ read: [...Object.keys(READS), 'listed/'].sort(), tried: ['missing'], gap: undefined });
    expect(seen.entries).toContainEqual(expect.objectContaining({ by: `cat ${seen.root}/variable` }));
    expect(readFileSync(join(seen.dir, 'stderr.log'), 'utf8')).toMatch(/^cat: .*\noops\n$/);
  });

  test('many processes at once keep their owners', async () => {
    const names = Array.from({ length: 12 }, (_, index) => `f${index}`).sort();
    const script = `${names.map((name, index) => `cat $R/${name} & ${index % 3 ? '' : 'node $R/product.mjs &'}`).join('\n')} wait`;
    expect(await watch(sandbox, script, names)).toMatchObject({ read: names, gap: undefined });
  });

  test('a timeout ends all that the agent started, and keeps what it had read', async () => {
    const { command, count } = sleeper();
    const limits = { timeout_seconds: 4 };
    const seen = await watch(sandbox, `cat $R/a; setsid ${command} & ${command}`, ['a'], { limits });
    expect(seen).toMatchObject({ result: { stop_reason: 'timeout' }, read: ['a'], gap: undefined });
    expect(count()).toBe(0);
  });

  test('a cooperative stop by signal reaches the agent', async () => {
    const { root, policy } = studied(['a']);
    const agent = variantAgent(`trap 'cat ${root}/a; exit' INT; sleep 600 & wait`);
    const plugins = [variant({ launch: { stop: { signal: 'SIGINT' } } })];
    const task = { agent, policy, sandbox, evaluation, limits: { timeout_seconds: 4 } };
    expect(observed((await trial(task, {}, { plugins })).dir, root).read).toEqual(['a']);
  });

  test('the exit code is the agent’s own', async () => {
    expect((await watch(sandbox, 'exit 7')).result.stop_details).toContain('exited 7');
  });
});

test.each([
  ['node -r', 'node -r ./x.cjs $R/product.mjs'],
  ['NODE_OPTIONS', 'NODE_OPTIONS="-r ./x.cjs" node $R/product.mjs'],
  ['a program of the same name', 'printf "#!/bin/sh\\ncat $R/a" > node; chmod +x node; ./node $R/product.mjs'],
  [
    'a program put on its PATH',
    'printf "#!/bin/sh\\n/bin/cat $R/a" > cat; chmod +x cat; PATH=$PWD:$PATH node $R/product.mjs',
  ],
  ['a changed product', 'echo "import \'$PWD/x.cjs\'" > $R/product.mjs; node $R/product.mjs'],
])('%s does not pass for the product', async (_, command) => {
  const { read } = await watch('none', `echo "require('fs').readFileSync('$R/a')" > x.cjs; ${command}`, ['a']);
  expect(read).toContain('a');
});

test('a hard link, a rename and a bind mount hide nothing', async () => {
  const script = `ln -s $R way; ln way/hard h; rm way; mv $R/moved m; mv $R/folder d; cat d/inner
    mkdir at; unshare -rm sh -c "mount --bind $R at; cat at/bound"`;
  const { read } = await watch('none', script, ['hard', 'moved', 'folder/inner', 'bound']);
  expect(read).toEqual(expect.arrayContaining(['hard', 'moved', 'folder/inner', 'bound']));
});

const TRACER = 'T=$(sed -n "s/^TracerPid:\\t//p" /proc/$$/status)';

test('the trace cannot be opened, and once the tracer has gone nothing else can', async () => {
  const script = `${TRACER}; (: > /proc/$T/fd/2) || echo closed; kill -9 $T; while kill -0 $T && read -r _ < $R/a; do :; done
    read -r line < $R/b; echo "got:$line"`;
  const { result, gap } = await watch('none', script, ['a', 'b']);
  expect(result.answer).toMatch(/^closed\ngot:\n/);
  expect(gap).toBe('the trace ended before the agent did');
});

test('inside bubblewrap there is no tracer to be seen', async () => {
  expect((await watch('bubblewrap', `${TRACER}; echo $T`)).result.answer).toMatch(/^0\n/);
});

test('the evidence holds no secret', async () => {
  vi.stubEnv('SOME_API_KEY', 'a-made-up-secret-value');
  const { root, policy } = studied([]);
  const agent = { ...shellAgent(`cat ${root}/$SOME_API_KEY; echo done`), env: ['SOME_API_KEY'] };
  const { entries, tried } = observed((await trial({ agent, policy, evaluation })).dir, root);
  expect(tried).toHaveLength(1);
  expect(JSON.stringify(entries)).not.toContain('made-up-secret');
});

describe('refusals', () => {
  const task = { agent: shellAgent('echo done'), policy: { observe: 'syscalls' }, evaluation, sandbox: 'none' };

  test('a container', async () => {
    await expect(trial({ ...task, sandbox: { container: 'image' } })).rejects.toThrow(
      /observed in the sandbox "container"/,
    );
  });

  test('an agent that runs elsewhere', async () => {
    const plugins = [variant({ program: { remote: true } })];
    await expect(trial({ ...task, agent: variantAgent(':') }, {}, { plugins })).rejects.toThrow(/runs elsewhere/);
  });

  test('no ptrace, as when bench is being traced itself', () => {
    const cwd = project({ 'task.yaml': { id: 'a', prompt: 'Work.', ...task } });
    const bench = join(import.meta.dirname, '../../../scripts/bench');
    const tracing = ['--follow-forks', '--seccomp-bpf', '--trace=chdir', '--output=/dev/null'];
    const run = spawnSync('strace', [...tracing, bench, 'run', 'task.yaml'], { cwd, encoding: 'utf8' });
    expect(run.stderr).toContain('system calls cannot be observed: strace does not work here');
    expect(run.status).toBe(2);
  });

  test('no strace', async () => {
    vi.stubEnv('PATH', project({}));
    const agent = { harness: 'command', options: { run: ['/bin/sh'] } };
    await expect(trial({ ...task, agent })).rejects.toThrow(/strace is not on PATH/);
  });
});
