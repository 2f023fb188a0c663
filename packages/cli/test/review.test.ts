import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { benchJson, PAID, paidTask, resultOf, rewrite, stored, task } from './stored-run.js';

const text = (...path) => readFileSync(join(...path), 'utf8');
const trialIn = (runDir, trial = 1) => join(runDir, 'trials/a/default', `${trial}`);
const armIn = (runDir) => stored(runDir, 'summary.json').arms[0];

test("a trial's report holds the checked self-report, keeps the agent's text in its block, and follows a regrade", async () => {
  const answer = '```\n## Forged\n````\n\u001b[2J<script>';
  const events = [
    { type: 'step' },
    { type: 'text', text: '```yaml\noutcome: success\nvalue: 4\n```' },
    { type: 'tool_start', id: '1', name: 'sh', target: { command: 'echo `a`\n## Forged' } },
    { type: 'tool_end', id: '1', status: 'completed', output: '' },
    { type: 'step' },
    { type: 'text', text: answer },
  ];
  const given = {
    ...paidTask('a', `cat <<'END'\n${events.map((event) => JSON.stringify(event)).join('\n')}\nEND`),
    report: { required_fields: ['unit'], success_assertions: { value: 3 } },
  };
  const cwd = project({ ...PAID, 'a.task.yaml': given });
  const { runDir } = await benchJson(['run', '--trials', '1'], { cwd });
  const dir = trialIn(runDir);
  expect(resultOf(runDir, 'a').self_report).toMatchObject({
    missing_fields: ['unit'],
    failed_assertions: [{ field: 'value', expected: 3, reported: 4 }],
    discrepancies: [{ field: 'outcome' }],
  });
  const report = text(dir, 'report.md');
  const block = '`````text\n```\n## Forged\n````\n<script>\n`````';
  expect(report).toContain(block);
  expect(report).toContain('`` echo `a` ## Forged ``');
  expect(report.replace(block, '').match(/(?<=^## )\w+/gm)).toEqual(
    'Identity Outcome Duration Tools Reads Self Final Manual'.split(' '),
  );
  expect((await bench(['show', dir], { cwd })).stdout.trim()).toBe(report.trim());

  rewrite(cwd, 'a.task.yaml', { ...given, evaluation: [{ name: 'answer_contains', params: { text: 'Forged' } }] });
  await benchJson(['regrade', runDir]);
  expect(resultOf(runDir, 'a')).toMatchObject({ outcome: 'passed', self_report: { discrepancies: [] } });
  expect(text(dir, 'report.md')).toContain('Counts as: **passed**');

  rmSync(join(dir, 'report.md'));
  mkdirSync(join(dir, 'report.md'));
  const blocked = await benchJson(['regrade', runDir]);
  expect(blocked.stderr).toContain('report.md could not be written');
  expect(blocked.summary.regrade.regraded).toBe(1);
});

test("a contaminated pass is not passed, and a person's verdict decides", async () => {
  const cwd = project({ 'a.task.yaml': task('a', 'echo yes') });
  const { runDir } = await benchJson(['run', '--trials', '2'], { cwd });
  const dir = trialIn(runDir, 2);
  const audit = (...flags) => bench(['audit', dir, ...flags], { cwd });
  const resume = (...flags) => bench(['run', '--resume', runDir, ...flags], { cwd });
  const result = resultOf(runDir, 'a', 2);
  result.policy = { ...result.policy, validity: 'contaminated', reason: 'It read the solution.' };
  rewrite(dir, 'result.json', JSON.stringify(result));

  const resumed = await resume();
  expect(resumed.exitCode).toBe(1);
  expect(resumed.stdout).toContain('contaminated default: It read the solution.');
  expect(resumed.stdout).toContain('1/2, 1 contaminated');
  expect((await benchJson(['audit', runDir])).summary.trials[0]).toMatchObject({ trial: 2, counts_as: 'contaminated' });

  expect((await audit()).stdout).toContain('no verdict yet');
  expect(armIn(runDir)).toMatchObject({ pass_rate: 0.5, audited: 0, counts: { passed: 1, contaminated: 1 } });
  const form = text(dir, 'manual-audit.yaml');
  expect(parse(form)).toMatchObject({ official_outcome: null, automatic_evidence: { validity: 'contaminated' } });
  const fillIn = (line) =>
    rewrite(dir, 'manual-audit.yaml', `\uFEFF${form.replace('official_outcome:', line).replaceAll('\n', '\r\n')}`);
  for (const [line, message] of [
    ['official_outcome: pas', /manual-audit.yaml:\d+: official_outcome: cannot be "?pas/],
    ['oficial_outcome: pass', /oficial_outcome[\s\S]*official_outcome/],
  ]) {
    fillIn(line);
    expect(await resume()).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
  }
  fillIn('official_outcome: Invalid');
  expect((await resume()).exitCode).toBe(0);
  expect(armIn(runDir)).toMatchObject({ pass_rate: 1, audited: 1, counts: { passed: 1, invalid: 1 } });
  expect(text(dir, 'report.md')).toContain('Official outcome: invalid');

  expect((await audit('--official-outcome', 'pass')).stderr).toContain('already gives official_outcome');
  expect((await audit('--force', '--official-outcome', 'pass', '--evaluation-validity', 'contaminated')).exitCode).toBe(
    2,
  );
  await audit('--force', '--evaluation-validity', 'clean', '--notes', 'a: b # c');
  expect(armIn(runDir).counts).toMatchObject({ passed: 2, invalid: 0 });
  expect(text(dir, 'manual-audit.1.yaml')).toContain('Invalid');
  expect(text(dir, 'report.md')).toMatch(/\*\*passed\*\*, after a manual audit[\s\S]*a: b # c/);

  const earlier = text(dir, 'manual-audit.yaml');
  rewrite(cwd, 'a.task.yaml', task('a', 'echo no'));
  expect((await resume('--rerun-changed')).stderr).toContain('its audit stays with the earlier attempt');
  expect(armIn(runDir)).toMatchObject({ audited: 0, counts: { failed: 2 } });
  expect(existsSync(join(runDir, 'attempts/a/default/2/1/manual-audit.yaml'))).toBe(true);
  rewrite(dir, 'manual-audit.yaml', earlier);
  expect((await audit()).stderr).toContain('another trial or attempt');
});

test('a task whose trials are all invalid has not passed', async () => {
  const cwd = project({ 'a.task.yaml': task('a', 'echo yes') });
  const { runDir } = await benchJson(['run', '--trials', '1'], { cwd });
  await bench(['audit', trialIn(runDir), '--official-outcome', 'invalid'], { cwd });
  expect(await benchJson(['run', '--resume', runDir])).toMatchObject({ exitCode: 2, arm: { pass_rate: null } });
});
