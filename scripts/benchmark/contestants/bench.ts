import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { finishedTrials, readRunRecord } from '@bench/core/records';
import { readHistory } from '@bench/report/history';
import { stringify } from 'yaml';
import { type Contestant, ROOT, write } from '../contestant.js';
import type { Sizes } from '../targets.js';
import { agentIn, caseNumbers, EXPECTED, promptOf, writeAgent, writeTemplate } from '../workload.js';
import { PI_SCRIPT } from './pi.js';

const BENCH = [process.execPath, join(ROOT, 'packages/cli/dist/main.js')];
const EVIDENCE = ['prompt.md', 'stdout.log', 'events.jsonl', 'metrics.json', 'report.md'];
const EVIDENCE_THAT_MAY_BE_EMPTY = ['stderr.log', 'changes.patch'];

interface Run {
  tasks: number;
  trials: number;
  sandbox: 'none' | 'bubblewrap';
  flags: string[];
  /** Laid over each task file. */
  task?: object;
}

function writeTasks(input: string, { tasks, sandbox, task }: Pick<Run, 'tasks' | 'sandbox' | 'task'>): void {
  writeAgent(input);
  for (const number of caseNumbers(tasks)) {
    const content = {
      id: `case-${number}`,
      prompt: promptOf(number),
      agent: { harness: 'command', options: { run: [agentIn(input)] } },
      sandbox,
      evaluation: [{ name: 'answer_contains', params: { text: EXPECTED } }],
      ...task,
    };
    write(join(input, `tasks/case-${number}/task.yaml`), stringify(content));
  }
}

function checkEvidence(output: string, { tasks, trials, sandbox }: Run): void {
  const [id = ''] = readdirSync(join(output, 'results')).filter((name) => !name.startsWith('.'));
  const runDir = join(output, 'results', id);
  let found = 0;
  for (const { result, trialDir } of finishedTrials(runDir, readRunRecord(runDir))) {
    assert.equal(result.outcome, 'passed', trialDir);
    assert.equal(result.provenance.sandbox, sandbox);
    assert.equal(result.metrics.failed_tool_call_count ?? 0, 0);
    assert.ok(readFileSync(join(trialDir, 'stdout.log'), 'utf8').includes(EXPECTED), trialDir);
    for (const name of EVIDENCE) assert.ok(statSync(join(trialDir, name)).size > 0, `${name} is empty`);
    for (const name of EVIDENCE_THAT_MAY_BE_EMPTY) assert.ok(existsSync(join(trialDir, name)), `${name} is missing`);
    found++;
  }
  assert.equal(found, tasks * trials);
  assert.ok(existsSync(join(runDir, 'summary.json')), 'summary.json is missing');
  assert.notEqual(readHistory(join(output, 'history')).entries.length, 0, 'the history is empty');
}

function running(name: string, run: Run, prepare?: Contestant['prepare']): Contestant {
  return {
    name,
    cases: run.tasks * run.trials,
    prepare(input) {
      writeTasks(input, run);
      prepare?.(input);
    },
    command({ input, output }) {
      const project = { results_dir: join(output, 'results'), history: { dir: join(output, 'history') } };
      write(join(input, 'bench.yaml'), stringify(project));
      return {
        argv: [...BENCH, 'run', 'tasks', '--trials', String(run.trials), ...run.flags],
        check: () => checkEvidence(output, run),
      };
    },
  };
}

function answering(flag: string, answer: RegExp): Contestant {
  return {
    name: `bench ${flag}`,
    cases: 1,
    runs: 10,
    command: () => ({ argv: [...BENCH, flag], check: (stdout) => assert.match(stdout, answer) }),
  };
}

export function benchContestants(sizes: Sizes): Contestant[] {
  const many: Run = { tasks: sizes.cases, trials: 1, sandbox: 'none', flags: ['--concurrency', '2'] };
  const alone: Run = { tasks: 1, trials: 1, sandbox: 'none', flags: ['--concurrency', '1'] };
  const pi: Run = {
    ...alone,
    sandbox: 'bubblewrap',
    flags: [...alone.flags, '--mock-llm'],
    task: { agent: { harness: 'pi' }, mock: PI_SCRIPT },
  };
  const copying: Run = { ...alone, sandbox: 'bubblewrap', task: { workspace: { template: 'template' } } };
  const preparing: Run = { ...copying, task: { prepare: { run: ['cp', '-a', '{{task_dir}}/template/.', '.'] } } };
  const template = (input: string): void => writeTemplate(join(input, 'tasks/case-1/template'), sizes.templateFiles);
  return [
    running('bench run', many),
    running('bench run, bubblewrap', { ...many, sandbox: 'bubblewrap' }),
    { ...running('bench run, long', { ...many, trials: sizes.growth }), runs: 'once' },
    {
      name: 'bench plan',
      cases: sizes.planned,
      runs: 2,
      prepare: (input) => writeTasks(input, { tasks: sizes.planned, sandbox: 'none' }),
      command: () => ({
        argv: [...BENCH, 'plan', 'tasks'],
        check: (stdout) => assert.equal(stdout.match(/^case-\d+ /gm)?.length, sizes.planned),
      }),
    },
    answering('--version', /^\d+\.\d+\.\d+/),
    answering('--help', /^Usage: bench/),
    running('bench run, Pi', { ...pi, trials: sizes.piTrials + 1 }),
    running('bench run, Pi once', pi),
    running('bench run, template', { ...copying, trials: sizes.templateTrials + 1 }, template),
    running('bench run, template once', copying, template),
    running('bench run, prepare', { ...preparing, trials: sizes.templateTrials + 1 }, template),
    running('bench run, prepare once', preparing, template),
  ];
}
