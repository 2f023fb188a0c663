import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventsAgent, trial } from '../../../test/support/trial.js';

export const HOSTILE = `</script><script>window.hacked=1</script><!-- <img src="http://127.0.0.1:9/x" onerror="window.hacked=1"> $& \u2028`;

/** A real trial, whose agent says and writes hostile things. The runs below are made of changed copies of it. */
export function seedTrial() {
  const text = `\u001b[31mred\u001b[0m \u202e ${HOSTILE} done`;
  const events = [
    { type: 'tool_start', id: '1', name: 'sh', input: { command: HOSTILE }, target: { command: HOSTILE } },
    { type: 'tool_end', id: '1', status: 'completed', output: text },
    { type: 'text', text },
  ];
  return trial({ prompt: HOSTILE, agent: eventsAgent(events, `echo '${HOSTILE}' > page.html`) });
}

const failed = {
  name: 'command',
  passed: false,
  score: 0,
  details: `2 tests failed\n${HOSTILE}`,
  weight: 1,
  required: true,
};
const fails = { outcome: 'failed', score: 0, evaluations: [failed] };
const read = { path: `/answers/${HOSTILE}`, category: 'hidden_material', by: 'cat', call: 1 };

const KINDS = {
  P: () => ({}),
  F: () => fails,
  A: () => fails,
  E: () => ({ outcome: 'error', score: null, evaluations: [], error: { code: 'provider_error', message: HOSTILE } }),
  C: ({ policy }) => ({
    policy: { ...policy, validity: 'contaminated', reason: 'It read the answers.', disallowed_reads: [read] },
  }),
  X: (result) => ({ ...KINDS.C(result), ...fails }),
  H: () => ({ ...fails, healing: { status: 'healed', error: null, validity: 'clean', hops_used: 0, hops: [] } }),
  S: () => ({
    outcome: 'failed',
    snapshot: {
      status: 'regressed',
      baseline: 'base.txt',
      diff: `--- a\n+++ b\n@@ -1 +1 @@\n--- old line\n+${HOSTILE}\n`,
    },
  }),
};

/**
 * `grid` is `{task: {arm: letters}}`, a letter for each trial: Passed, Failed, Error, Contaminated, X for a
 * contaminated failure, Healed, Snapshot regressed, Audited from a failure to a pass, or `-` for not run.
 * A task's suite is the first word of its id.
 */
export function storeRun(seed, parent, id, grid, { cost = {}, model = 'm', ...overrides } = {}) {
  const dir = join(parent, id);
  const cells = Object.entries(grid).flatMap(([task_id, arms]) =>
    Object.entries(arms).map(([arm, letters]) => ({ task_id, arm, letters })),
  );
  const started_at = new Date().toISOString();
  const run = {
    ...{ format_version: 1, run_id: id, started_at, finished_at: started_at, interrupted: false, mock: false },
    ...{ halted: null, resumed_at: [], invocation: null, fingerprints: {} },
    experiment: 'sample',
    trials: Math.max(...cells.map(({ letters }) => letters.length)),
    arms: [...new Set(cells.map(({ arm }) => arm))].map((arm) => ({
      id: arm,
      settings: { 'agent.model': [{ value: model, layer: 'flags' }] },
    })),
    tasks: Object.keys(grid).map((task) => ({ id: task, suite: task.split('-')[0], min_pass_rate: 1 })),
    ...overrides,
  };
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, 'run.json'), JSON.stringify(run));
  for (const { task_id, arm, letters } of cells) {
    for (const [index, letter] of [...letters].entries()) {
      if (letter === '-') continue;
      const trialDir = join(dir, 'trials', task_id, arm, String(index + 1));
      cpSync(seed.dir, trialDir, { recursive: true });
      const metrics = { ...seed.result.metrics, cost_usd: cost[arm] ?? null, usage_complete: true };
      const policy = { ...seed.result.policy, validity: 'clean' };
      const result = { ...seed.result, task_id, arm, trial: index + 1, mock: run.mock, metrics, policy };
      writeFileSync(join(trialDir, 'result.json'), JSON.stringify({ ...result, ...KINDS[letter](result) }));
      if (letter === 'A')
        writeFileSync(
          join(trialDir, 'manual-audit.yaml'),
          JSON.stringify({ task_outcome: 'pass', auditor_notes: HOSTILE }),
        );
    }
  }
  return dir;
}
