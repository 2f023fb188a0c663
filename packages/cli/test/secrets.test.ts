import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { eventsAgent, shellAgent, trial } from '../../../test/support/trial.js';

const TOKEN = 'tok-"4f9a/c2e7-81d0';
const TAIL = 'c2e7-81d0';

const LEAKY = `
printf %.7s "$ACCESS"; sleep 0.2; echo "$ACCESS" | cut -c8-
echo "$ACCESS" >&2
echo "key=$ACCESS" > plain.txt
printf '\\0%s' "$ACCESS" > binary.dat
ln -s "$ACCESS" link
`;

function filesUnder(dir) {
  const entries = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return entries.map((entry) => join(entry.parentPath, entry.name));
}

test('a passed variable is in nothing that a run writes or prints, and grading still sees it', async () => {
  const cwd = project({
    '.env': `ACCESS='${TOKEN}'\n`,
    'task.yaml': {
      id: 'leaky',
      prompt: `Use ${TOKEN}.`,
      agent: { ...shellAgent(`${LEAKY}# ${TOKEN}`), env: ['ACCESS'] },
      evaluation: [
        { name: 'answer_contains', params: { text: TOKEN } },
        { name: 'command', params: { run: ['sh', '-c', 'cat plain.txt; exit 1'] } },
      ],
    },
  });
  const runs = [];
  for (const args of [['plan'], ['plan', '--json'], ['run', '--trials', '1', '--results-dir', 'out']]) {
    runs.push(await bench(args, { cwd }));
  }

  expect(runs.map(({ exitCode }) => exitCode)).toEqual([0, 0, 1]);
  for (const { all } of runs) expect(all).not.toContain(TAIL);
  const files = filesUnder(join(cwd, 'out'));
  expect(files.filter((file) => readFileSync(file, 'latin1').includes(TAIL))).toEqual([]);
  const stored = (name) => files.find((file) => file.endsWith(name));
  const result = JSON.parse(readFileSync(stored('result.json'), 'utf8'));
  expect(result.answer).toBe('[redacted:ACCESS]\n');
  expect(result.evaluations.map(({ passed }) => passed)).toEqual([true, false]);

  const applied = project();
  await execa('git', ['apply', stored('changes.patch')], { cwd: applied });
  expect(readFileSync(join(applied, 'binary.dat'), 'utf8')).toBe('\0[redacted:ACCESS]');
  expect(existsSync(join(applied, 'plain.txt'))).toBe(true);
});

test('a key is removed from events before their previews are cut, and every JSON line stays valid', async ({
  onTestFinished,
}) => {
  process.env.GATEWAY_API_KEY = TOKEN;
  onTestFinished(() => void delete process.env.GATEWAY_API_KEY);
  const { result, read, events } = await trial({
    agent: eventsAgent([
      { type: 'tool_start', id: '1', name: 'sh', input: { [TOKEN]: [TOKEN] } },
      { type: 'tool_end', id: '1', status: 'completed', output: `${'x'.repeat(490)}${TOKEN}` },
      { type: 'unknown', value: TOKEN },
      { type: 'fault', source: 'provider', status: 401, message: `Incorrect key: ${TOKEN}` },
    ]),
  });

  expect(result.error).toEqual({
    code: 'provider_auth',
    halts: true,
    message: 'Incorrect key: [redacted:GATEWAY_API_KEY]',
  });
  expect(events()[1].output_preview).toBe(`${'x'.repeat(490)}[redacted:`);
  for (const name of ['stdout.log', 'events.jsonl']) {
    expect(read(name)).not.toContain('4f9a');
    for (const line of read(name).trim().split('\n')) expect(JSON.parse(line)).toHaveProperty('type');
  }
});

test('a plain setting stays readable, while a credential of any name and a password that is not passed do not', async () => {
  const cwd = project({
    '.env': 'AWS_REGION=us-east-1\nACME=zq8Xv2LmT9wR\nDATABASE_URL=postgres://app:hunter2222@db/shop\n',
    'task.yaml': {
      id: 'a',
      prompt: 'Go.',
      agent: {
        ...shellAgent('echo $AWS_REGION $ACME hunter2222; printf $ACME | base64'),
        env: ['AWS_REGION', 'ACME'],
      },
      evaluation: [{ name: 'answer_contains', params: { text: 'us-east-1' } }],
    },
  });
  expect((await bench(['run', '--trials', '1', '--results-dir', 'out'], { cwd })).exitCode).toBe(0);
  const log = filesUnder(join(cwd, 'out')).find((file) => file.endsWith('stdout.log'));
  expect(readFileSync(log, 'utf8')).toBe(
    'us-east-1 [redacted:ACME] [redacted:DATABASE_URL:password]\n[redacted:ACME:base64]\n',
  );
});

test('an error that quotes a setting does not print a key of .env', async () => {
  const cwd = project({ '.env': 'A_API_KEY=sk-0123456789\n', 'task.yaml': { id: 'a', prompt: 'Go.' } });
  const { stderr } = await bench(['plan', '--harness', 'sk-0123456789'], { cwd });
  expect(stderr).toContain('"[redacted:A_API_KEY]" is not a known harness');
});

test('a secret that a harness streams in fragments is not left in its log', async () => {
  const pieces = (text) => text.match(/.{1,3}/g);
  const stream = (text) => pieces(text).map((piece) => ({ type: 'text', text: piece }));
  const events = [...stream(`Use ${TOKEN} or tok.`), { type: 'step' }, ...stream(`done: ${TOKEN}`)];
  vi.stubEnv('ACCESS', TOKEN);
  const { read, result } = await trial({ agent: { ...eventsAgent(events), env: ['ACCESS'] } });

  const logged = read('stdout.log').trimEnd().split('\n').map(JSON.parse);
  expect(logged.map(({ type }) => type)).toEqual(events.map(({ type }) => type));
  expect(logged.map(({ text = '|' }) => text).join('')).toBe('Use [redacted:ACCESS] or tok.|done: [redacted:ACCESS]');
  expect(result.outcome).toBe('passed');
});
