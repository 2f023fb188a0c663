import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { MockStep } from '@bench/core/spi';
import plugin from '@bench/harness-pi';
import { scriptedModel } from '@bench/mock-model';
import { type Contestant, TOOLS, write } from '../contestant.js';
import { EXPECTED, promptOf } from '../workload.js';

export const PI_SCRIPT: MockStep[] = [
  { tool: 'Write', input: { path: 'answer.txt', content: EXPECTED } },
  { say: `The answer is ${EXPECTED}.` },
];

/** Pi with the arguments, settings and script that a trial gives it, and nothing of bench around it. */
export const barePi: Contestant = {
  name: 'pi',
  cases: 1,
  runs: 5,
  async command({ output: workspace, home, temp }) {
    const harness = plugin.harnesses?.[0];
    assert.ok(harness?.mock);
    const { mock } = harness;
    const call = (step: Parameters<typeof mock.call>[0]) => mock.call(step, { workspace });
    const server = await scriptedModel.serve({ steps: PI_SCRIPT, wire: mock.wire, call });
    const program = join(TOOLS, 'bin/pi');
    const launch = await harness.launch({
      ...{ program, workspace, home, temp },
      prompt: promptOf(1),
      input: undefined,
      taskDir: workspace,
      settings: { harness: harness.name, model: mock.model, options: {} },
      trial: { id: 'bare', taskId: 'bare', arm: 'default', number: 1, port: 0, slot: 0 },
      endpoint: { url: server.url, apiKey: 'dummy', headers: {}, scripted: true },
    });
    for (const [path, content] of Object.entries(launch.files ?? {})) write(join(home, path), content);
    return {
      argv: [program, ...launch.args],
      cwd: workspace,
      env: launch.env,
      dialogue: { stdin: launch.stdin, until: '"agent_settled"' },
      check(stdout) {
        assert.equal(readFileSync(join(workspace, 'answer.txt'), 'utf8'), EXPECTED);
        assert.ok(stdout.includes(`The answer is ${EXPECTED}.`), 'Pi gave no answer');
      },
      close: () => server.close(),
    };
  },
};
