import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { withoutCiCommands } from '@bench/core/system';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { elementsOf } from '../../report/test/formats/xml.js';
import { onlyRunIn, stored, task } from './stored-run.js';

/** The lines that a CI runner would obey. */
const commandsIn = (text) => text.split(/\r|\n/).filter((line) => /^[\s\u0085\u200b]*::|##(vso)?\[/i.test(line));

test('no text is a CI command once printed, and JSON keeps its value', () => {
  const pieces = ['::', ':', '#', '##[', '##VSO[', '[', '\n', '\r', ' ', '\t', '\u00a0', '\u2028', '\u200b', '\\', 'a'];
  const texts = fc.array(fc.constantFrom(...pieces)).map((some) => some.join(''));
  fc.assert(
    fc.property(texts, (text) => {
      const json = withoutCiCommands(JSON.stringify({ [text]: [text] }, null, 2), 'json');
      expect(JSON.parse(json)).toEqual({ [text]: [text] });
      expect([json, withoutCiCommands(text, 'text')].flatMap(commandsIn)).toEqual([]);
    }),
  );
  expect(withoutCiCommands('## std::vector[0]\n  ::error::x', 'text')).toBe('## std::vector[0]\n  \\::error::x');
});

test("an agent's output is no CI command in anything that is printed", async () => {
  const said = 'no ##[error]a\n::error::b\n \t::add-mask::c\r::stop-commands::d\n';
  const evaluation = [{ name: 'command', params: { run: ['sh', '-c', 'cat said; exit 1'] } }];
  const cwd = project({ 'a.task.yaml': task('a', `printf %s '${said}' | tee said`, { evaluation }) });
  const print = (...args) => bench(args, { cwd });
  const run = await print('run', '.', '--trials', '1', '--format', 'markdown');
  const trialDir = join(onlyRunIn(join(cwd, '.bench/results')), 'trials/a/default/1');
  const [show, json, junit] = await Promise.all([
    print('show', trialDir),
    print('show', trialDir, '--json'),
    print('report', '--format', 'junit'),
  ]);
  for (const { all } of [run, show, json, junit]) {
    expect(all).toContain(':add-mask::c');
    expect(commandsIn(all)).toEqual([]);
  }
  expect(JSON.parse(json.stdout).answer).toBe(said);
  expect(elementsOf(junit.stdout, 'failure')[0].text).toContain('no ##[error]a\n::error::b');
});

test("a warning of Node's is printed as any other is", async () => {
  const cwd = project({
    'bench.yaml': { plugins: ['./p.mjs'] },
    'p.mjs': `process.emitWarning('file\\n::error::x'); export default { name: 'p', spiVersion: 1 };`,
    'a.task.yaml': task('a', 'echo yes'),
  });
  expect((await bench(['list', '.'], { cwd })).stderr).toBe('warning: file\n\\::error::x');
});

test.each([
  ['postgres', 'postgres-fix'],
  ['tok-4f9ac2e781d0b356', 'tok-4f9ac2e781d0b356-fix'],
])('with the secret %s, ids and paths are printed and stored as they are, and the run resumes', async (secret, id) => {
  const [folder, file, arm] = [`my ${secret} project`, `tasks/${id}.task.yaml`, `${secret}.v2`];
  const root = project({
    [`${folder}/.env`]: `DB_PASSWORD=${secret}\n`,
    [`${folder}/${file}`]: task(id, 'echo no', { suite: `${secret}-suite` }),
    [`${folder}/e.yaml`]: { id: `${secret}-ab`, tasks: ['tasks'], trials: 1, arms: [{ id: arm }] },
  });
  const cwd = join(root, folder);
  const print = async (...args) => (await bench(args, { cwd })).all;
  const ran = await print('run', file, '-e', 'e.yaml', '--task', id, '--results-dir', `${secret}-out`);
  const runDir = onlyRunIn(join(cwd, `${secret}-out`));
  const others = await Promise.all([
    print('list', 'tasks', '--json'),
    print('plan', 'tasks', '--task', `x${id.slice(1)}`),
    print('report', runDir, '--json'),
    print('trends'),
    bench(['run', '--resume', runDir, '--json'], { cwd: root }).then(({ all }) => all),
  ]);
  expect(ran).toContain(`${id}/${arm}/1`);
  expect(others.at(-1)).toContain('Resuming: 1 done, 0 to go.');
  for (const text of [ran, ...others, readFileSync(join(runDir, 'run.json'), 'utf8')]) {
    expect(text).toContain(secret);
    expect(text).not.toContain('[redacted');
  }
  expect(stored(runDir, 'run.json').invocation).toMatchObject({ cwd, landmark: file });
});

test('a secret in a setting is not printed or stored, though a task is named after it, and a resume puts it back', async () => {
  const secret = 'tok-4f9ac2e781d0b356';
  const cwd = project({ '.env': `MY_TOKEN=${secret}\n`, 'a.task.yaml': task(secret, 'echo no') });
  const define = `agent.options.run=[echo, "yes ${secret}"]`;
  expect((await bench(['run', '.', '--trials', '1', '-D', define], { cwd })).exitCode).toBe(0);
  const runDir = onlyRunIn(join(cwd, '.bench/results'));
  expect(readFileSync(join(runDir, 'run.json'), 'utf8')).not.toContain(`yes ${secret}`);
  const { stdout, exitCode } = await bench(['plan', '--resume', runDir], { cwd });
  expect(stdout).toContain('[echo, yes [redacted:MY_TOKEN]]');
  expect(stdout).toContain('Resuming would run 0 trials.');
  expect(exitCode).toBe(0);
});
