// The least that each job can cost.
import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Contestant } from '../contestant.js';
import type { Sizes } from '../targets.js';
import { agentIn, EXPECTED, writeAgent, writeTemplate } from '../workload.js';

/** Given to `node -e`, so that no TypeScript loader is part of the floor. */
const SPAWN_LOOP = `
const run = require('node:util').promisify(require('node:child_process').execFile);
const [agent, cases, expected] = process.argv.slice(1);
let [started, passed] = [0, 0];
async function lane() {
  while (started++ < Number(cases)) if ((await run(agent)).stdout.includes(expected)) passed++;
}
Promise.all([lane(), lane()]).then(() => console.log(passed));
`;

export function floorContestants({ cases, templateFiles }: Sizes): Contestant[] {
  const copying = { cases: 1, runs: 3, prepare: (input: string) => writeTemplate(input, templateFiles) };
  return [
    {
      name: 'spawn loop',
      cases,
      prepare: writeAgent,
      command: ({ input }) => ({
        argv: [process.execPath, '-e', SPAWN_LOOP, agentIn(input), String(cases), EXPECTED],
        check: (stdout) => assert.equal(Number(stdout), cases),
      }),
    },
    {
      name: 'node -e 0',
      cases: 1,
      runs: 10,
      command: () => ({ argv: [process.execPath, '-e', '0'], check: (stdout) => assert.equal(stdout, '') }),
    },
    {
      ...copying,
      name: 'cp',
      command: ({ input, temp }) => ({
        argv: ['cp', '-a', '--reflink=auto', input, temp],
        check() {
          const entries = readdirSync(temp, { recursive: true, withFileTypes: true });
          assert.equal(entries.filter((entry) => entry.isFile()).length, templateFiles);
        },
      }),
    },
    {
      ...copying,
      name: 'cp and rm',
      command: ({ input, temp }) => ({
        argv: ['sh', '-c', 'cp -a --reflink=auto "$0" "$1" && rm -r "$1"', input, join(temp, 'copy')],
        check: () => assert.ok(!existsSync(join(temp, 'copy'))),
      }),
    },
  ];
}
