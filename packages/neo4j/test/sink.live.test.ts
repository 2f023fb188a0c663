import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { EVERY_CASE, furtherCase } from '../../../test/support/cases.js';
import { project } from '../../../test/support/project.js';
import { benchJson, rewrite, task } from '../../cli/test/stored-run.js';
import { readHistory, runsOf, sortTrends, trendsOf } from '../../report/src/history/index.js';
import { sink } from '../src/sink.js';
import { dayOf, entry, FAILED, HOSTILE, histories, queries } from './histories.js';
import { freePort, silentPort, startNeo4j } from './server.js';

const PASSWORD = 'p@ss word:/#1';
const ALL = { since: dayOf(0), mock: false, suites: [], tasks: [] };

let server: Awaited<ReturnType<typeof startNeo4j>>;
beforeAll(async () => {
  server = await startNeo4j(PASSWORD);
});
afterAll(() => server?.stop());

/** The sink on a project of its own. */
function open(options = {}, env = { NEO4J_PASSWORD: PASSWORD }) {
  const context = {
    options: sink.options.parse({ url: server.url, project: randomUUID(), ...options }),
    env,
    signal: new AbortController().signal,
  };
  const cypher = (query) => server.cypher(query, { project: context.options.project });
  return {
    write: (runs) => sink.write(runs, context),
    trends: async (query = ALL) => sortTrends(await sink.trends(query, context)),
    cypher,
    /** Each relationship, and each node that has none, as a line. */
    async graph() {
      const rows = await cypher(`
        MATCH (a:!Project {bench_project: $project})
        OPTIONAL MATCH (a)-[r]->(b)
        WITH * WHERE r IS NOT NULL OR NOT EXISTS { (a)--() }
        RETURN [coalesce(a.id, a.name, a.kind), type(r), coalesce(b.id, b.kind)] AS line`);
      return rows.map(({ line }) => line.join(' ').trim()).sort();
    },
  };
}

const BROKEN = [entry(1), entry(2, FAILED)];
const BROKEN_GRAPH = [
  'basics CONTAINS sum',
  'run-1 RAN sum',
  'run-2 FOUND verdict',
  'run-2 RAN sum',
  'verdict OF sum',
  'verdict SINCE run-1',
];

// First, so that the writers also race to create the constraints.
test('writers at the same moment, and the same runs again, leave one copy', async () => {
  const store = open();
  await Promise.all([1, 2, 3, 4].map(() => store.write(runsOf(BROKEN))));
  expect(await store.graph()).toEqual(BROKEN_GRAPH);
  await store.write([...runsOf(BROKEN), ...runsOf(BROKEN)]);
  expect(await store.graph()).toEqual(BROKEN_GRAPH);
});

test('a run that arrives late is linked to the regression after it', async () => {
  const store = open();
  for (const run of runsOf(BROKEN).reverse()) await store.write([run]);
  expect(await store.graph()).toEqual(BROKEN_GRAPH);
});

test('an audit or a regrade replaces the run, and leaves nothing of the old one', async () => {
  const store = open();
  await store.write(runsOf([...BROKEN, entry(2, { task_id: 'gone', suite: 'old' })]));
  const revised = [entry(1), entry(2, { audited: 1, regraded: 1, score: 0.5, provisional: true })];
  await store.write(runsOf(revised).slice(1));

  expect(await store.graph()).toEqual(['basics CONTAINS sum', 'run-1 RAN sum', 'run-2 RAN sum']);
  expect(await store.trends()).toEqual(trendsOf(revised, ALL));
  expect(
    await store.cypher(`
      MATCH (run:Run {bench_project: $project, id: 'run-2'})-[ran:RAN]->()
      RETURN toString(run.time) AS time, toString(ran.audited) AS audited, ran.verdict AS verdict,
        ran.provisional AS provisional`),
  ).toEqual([{ time: '2026-01-03T00:00:00Z', audited: '1', verdict: 'passed', provisional: true }]);
});

test("text stays text, and the database's other nodes are left alone", async () => {
  await server.cypher(`CREATE (:Task {id: 'sum', theirs: true}), (:Task {id: 'sum', theirs: true})`);
  const neighbour = open();
  await neighbour.write(runsOf(BROKEN));
  const store = open({ project: HOSTILE[0] });
  const history = HOSTILE.map((text, day) =>
    entry(day, { run_id: text, task_id: text, arm: text, suite: text, model: text, snapshot_diff: text }),
  );
  await store.write(runsOf(history));

  for (const text of HOSTILE) {
    const query = { ...ALL, suites: [text], tasks: [text] };
    const trends = await store.trends(query);
    expect(trends).toEqual(trendsOf(history, query));
    expect(trends.regressions).toEqual([{ arm: text, task_id: text, count: 1 }]);
  }
  const diffs = await store.cypher('MATCH (n:Regression {bench_project: $project}) RETURN n.diff AS diff');
  expect(diffs.map(({ diff }) => diff).sort()).toEqual([...HOSTILE].sort());
  expect(await neighbour.graph()).toEqual(BROKEN_GRAPH);
  expect(await server.cypher('MATCH (n:Task {theirs: true}) RETURN count(n) AS n')).toEqual([{ n: 2 }]);
});

test('gives the answers of the JSON history, also over runs that it held before', async () => {
  let regressions = 0;
  const property = fc.asyncProperty(histories, histories, queries, async (earlier, history, query) => {
    const store = open();
    const kept = new Set(history.map(({ run_id }) => run_id));
    await store.write(runsOf(earlier.filter(({ run_id }) => kept.has(run_id))));
    await store.write(runsOf(history));
    for (const asked of [ALL, query]) {
      const trends = await store.trends(asked);
      expect(trends).toEqual(trendsOf(history, asked));
      regressions += trends.regressions.length;
    }
  });
  await fc.assert(property, { numRuns: EVERY_CASE ? 20 : 5, endOnFailure: true });
  expect(regressions).toBeGreaterThan(5);
});

furtherCase('thousands of entries arrive whole', async () => {
  const history = Array.from({ length: 2250 }, (_, n) =>
    entry(n % 45, { task_id: `task-${Math.floor(n / 45)}`, ...(n % 7 === 0 && FAILED) }),
  );
  const store = open();
  await store.write(runsOf(history));
  expect(await store.trends()).toEqual(trendsOf(history, ALL));
});

test('says why a login or a database is refused', async () => {
  await expect(open({}, { NEO4J_PASSWORD: 'not the one' }).write([])).rejects.toThrow(
    `${server.url} refused the user neo4j with the password in NEO4J_PASSWORD.`,
  );
  await expect(open({ password_env: null }).write([])).rejects.toThrow('asks for a login');
  await expect(open({ database: 'absent' }).trends()).rejects.toThrow(/absent/);
});

test('works through a routing address', async () => {
  const store = open({ url: server.url.replace('bolt', 'neo4j') });
  await store.write(runsOf(BROKEN));
  expect(await store.trends()).toEqual(trendsOf(BROKEN, ALL));
});

test("the manual's query works", async () => {
  await open({ project: 'default' }).write(runsOf([entry(1), entry(2, { ...FAILED, commit: 'abc' })]));
  const manual = readFileSync(new URL('../../../docs/neo4j.md', import.meta.url), 'utf8');
  const [, query] = /```cypher\n(.*?)```/s.exec(manual) ?? [];
  expect(await server.cypher(query)).toEqual([{ task: 'sum', regressions: 1, commits: ['abc'] }]);
});

furtherCase('bench runs on while the server is away, a sync catches up, and audits and regrades follow', async () => {
  const TASK = task('a', 'echo $MODE', { suite: HOSTILE[0] });
  const cwd = project({ '.env': `NEO4J_PASSWORD="${PASSWORD}"\n`, 'tasks/a.task.yaml': TASK });
  const aimAt = (url, sink_timeout_seconds = 100) =>
    rewrite(cwd, 'bench.yaml', { history: { sinks: { neo4j: { url, project: 'cli' } }, sink_timeout_seconds } });
  const cli = (...args) => benchJson(args, { cwd });
  const run = (MODE) => benchJson(['run', '--trials', '1'], { cwd, env: { MODE } });
  const agreed = async () => {
    const [files, graph] = await Promise.all([cli('trends'), cli('trends', '--from', 'neo4j')]);
    expect(graph.summary.arms).toEqual(files.summary.arms);
    return graph.arm;
  };

  aimAt(`bolt://127.0.0.1:${await freePort()}`);
  const refused = expect.stringMatching(/cannot be reached: connect ECONNREFUSED.*bench history sync/s);
  expect(await run('yes')).toMatchObject({ exitCode: 0, stderr: refused, arm: { pass_rate: 1 } });
  expect(await cli('history', 'sync')).toMatchObject({ exitCode: 2, summary: { sinks: [{ synced: false }] } });

  aimAt(`bolt://127.0.0.1:${await silentPort()}`, 2);
  const failed = await run('no');
  expect(failed).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('gave no answer in 2 s') });
  expect(readHistory(join(cwd, 'bench-history')).entries).toMatchObject([{ verdict: 'passed' }, { verdict: 'failed' }]);

  aimAt(server.url);
  expect(await cli('history', 'sync')).toMatchObject({ exitCode: 0, summary: { runs: 2, sinks: [{ synced: true }] } });
  expect(await agreed()).toMatchObject({ pass_rate: 0.5, regression_count: 1 });

  const last = await run('yes');
  rewrite(cwd, 'tasks/a.task.yaml', { ...TASK, evaluation: [{ name: 'answer_contains', params: { text: 'no' } }] });
  await cli('regrade', failed.runDir);
  expect(await agreed()).toMatchObject({ pass_rate: 1, regression_count: 0 });

  await cli('audit', join(last.runDir, 'trials/a/default/1'), '--task-outcome', 'fail', '--notes', 'x');
  expect(await agreed()).toMatchObject({ pass_rate: 2 / 3, regression_count: 1 });
});
