import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { z } from 'zod';
import { type Contestant, TOOLS, write } from '../contestant.js';
import type { Sizes } from '../targets.js';
import { agentIn, caseNumbers, EXPECTED, promptOf, writeAgent } from '../workload.js';

const CODER_EVAL = join(TOOLS, 'coder-eval/bin/coder-eval');
// It asks each agent on its PATH for a version, so it is shown none.
const env = { PATH: dirname(CODER_EVAL), TELEMETRY_ENABLED: 'false', LITELLM_LOCAL_MODEL_COST_MAP: 'True' };

export const CODER_EVAL_NOTE =
  'coder-eval cannot run a program as its agent. Its cases have no agent, and a `run_command` check starts the script. ' +
  'To save time it runs a tenth of the cases.';

const taskFile = (number: number): string => `tasks/case-${number}.yaml`;

function writeTasks(input: string, cases: number): void {
  writeAgent(input);
  const check = { type: 'run_command', command: agentIn(input), expected_stdout: EXPECTED, stdout_match: 'contains' };
  for (const number of caseNumbers(cases)) {
    const task = {
      task_id: `case-${number}`,
      description: promptOf(number),
      agent: { type: 'none' },
      // By default each case would also get a Python virtual environment, which no other contestant makes.
      sandbox: { driver: 'tempdir', python: null },
      success_criteria: [{ ...check, description: 'gives the answer' }],
    };
    write(join(input, taskFile(number)), stringify(task));
  }
}

export function coderEvalContestants({ cases: all, planned }: Sizes): Contestant[] {
  const cases = Math.ceil(all / 10);
  return [
    {
      name: 'coder-eval run',
      cases,
      runs: 'once',
      prepare: (input) => writeTasks(input, cases),
      command: ({ output }) => ({
        argv: [CODER_EVAL, 'run', ...caseNumbers(cases).map(taskFile), '--max-parallel', '2', '--run-dir', output],
        env,
        check() {
          const run = JSON.parse(readFileSync(join(output, 'run.json'), 'utf8'));
          assert.equal(z.object({ tasks_succeeded: z.number() }).parse(run).tasks_succeeded, cases);
        },
      }),
    },
    {
      name: 'coder-eval plan',
      cases: planned,
      runs: 'once',
      prepare: (input) => writeTasks(input, planned),
      command: () => ({
        argv: [CODER_EVAL, 'plan', ...caseNumbers(planned).map(taskFile)],
        env,
        check: (stdout) => assert.equal(new Set(stdout.match(/case-\d+/g)).size, planned),
      }),
    },
  ];
}
