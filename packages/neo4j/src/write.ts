import type { HistoryEntry, HistoryRun } from '@bench/core/spi';
import type { Session } from 'neo4j-driver';
import { ensureConstraints } from './constraints.js';

// Locks the project's node, so that no writer prunes a task that another is about to link.
const LOCK = `
  MERGE (project:Project {bench_project: $project})
  SET project.format_version = 1`;

const RESET_RUNS = `
  UNWIND $runs AS row
  MERGE (run:Run {bench_project: $project, id: row.run_id})
  SET run.time = datetime(row.time), run.mock = row.mock, run.experiment = row.experiment
  WITH run
  CALL (run) { MATCH (run)-[ran:RAN]->(:Task) DELETE ran }
  CALL (run) { MATCH (run)-[:FOUND]->(regression:Regression) DETACH DELETE regression }`;

const ADD_ENTRIES = `
  UNWIND $entries AS row
  MATCH (run:Run {bench_project: $project, id: row.run_id})
  MERGE (task:Task {bench_project: $project, id: row.task_id})
  CREATE (run)-[ran:RAN]->(task)
  SET ran = row.properties
  WITH DISTINCT task, row.properties.suite AS name
  WHERE name IS NOT NULL
  MERGE (suite:Suite {bench_project: $project, name: name})
  MERGE (suite)-[:CONTAINS]->(task)`;

const ADD_REGRESSIONS = `
  UNWIND $regressions AS row
  MATCH (run:Run {bench_project: $project, id: row.run_id})
  MATCH (task:Task {bench_project: $project, id: row.task_id})
  CREATE (run)-[:FOUND]->(regression:Regression {
    bench_project: $project, arm: row.arm, suite: row.suite, commit: row.commit,
    kind: row.kind, previous_run_id: row.previous_run_id, diff: row.diff
  })-[:OF]->(task)
  WITH regression
  MATCH (previous:Run {bench_project: $project, id: regression.previous_run_id})
  CREATE (regression)-[:SINCE]->(previous)`;

// After an outage, a run arrives later than the regressions that were measured against it.
const LINK_LATE_RUNS = `
  UNWIND $runs AS row
  MATCH (run:Run {bench_project: $project, id: row.run_id})
  MATCH (regression:Regression {bench_project: $project, previous_run_id: row.run_id})
  MERGE (regression)-[:SINCE]->(run)`;

const PRUNE_MEMBERSHIPS = `
  MATCH (suite:Suite {bench_project: $project})-[membership:CONTAINS]->(task:Task)
  WHERE NOT EXISTS { (task)<-[:RAN {suite: suite.name}]-() }
  DELETE membership`;

// A node that a user has linked to something of their own stays.
const PRUNE_NODES = `
  MATCH (node:Task|Suite {bench_project: $project})
  WHERE NOT EXISTS { (node)--() }
  DELETE node`;

const STEPS = [LOCK, RESET_RUNS, ADD_ENTRIES, ADD_REGRESSIONS, LINK_LATE_RUNS, PRUNE_MEMBERSHIPS, PRUNE_NODES];

/** Writes the runs in one transaction, so that no reader sees half a run. */
export async function writeRuns(session: Session, project: string, runs: readonly HistoryRun[]): Promise<void> {
  await ensureConstraints(session);
  const unique = [...new Map(runs.map((run) => [run.run_id, run])).values()];
  const parameters = {
    project,
    runs: unique.map(({ run_id, time, mock, experiment }) => ({ run_id, time, mock, experiment })),
    entries: unique.flatMap((run) => run.entries.map(rowOf)),
    regressions: unique.flatMap((run) => run.regressions),
  };
  await session.executeWrite(async (tx) => {
    for (const step of STEPS) await tx.run(step, parameters);
  });
}

function rowOf(entry: HistoryEntry): { run_id: string; task_id: string; properties: Record<string, unknown> } {
  const { run_id, task_id, arm, suite, verdict, provisional = null, score, harness, model, commit, dirty } = entry;
  // The driver sends every number as a float.
  const counts = (['trials', 'graded', 'passed', 'audited', 'regraded'] as const).map((key) => [
    key,
    BigInt(entry[key]),
  ]);
  const facts = { arm, suite, verdict, provisional, score, harness, model, commit, dirty };
  const properties = { ...facts, ...Object.fromEntries(counts) };
  return { run_id, task_id, properties };
}
