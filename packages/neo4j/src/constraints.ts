import type { Session } from 'neo4j-driver';

// Each covers only nodes that have `bench_project`, so a database's other Task or Run nodes are left alone.
const STATEMENTS = [
  'CONSTRAINT bench_project IF NOT EXISTS FOR (n:Project) REQUIRE n.bench_project IS UNIQUE',
  'CONSTRAINT bench_run IF NOT EXISTS FOR (n:Run) REQUIRE (n.bench_project, n.id) IS UNIQUE',
  'CONSTRAINT bench_task IF NOT EXISTS FOR (n:Task) REQUIRE (n.bench_project, n.id) IS UNIQUE',
  'CONSTRAINT bench_suite IF NOT EXISTS FOR (n:Suite) REQUIRE (n.bench_project, n.name) IS UNIQUE',
  'INDEX bench_regression IF NOT EXISTS FOR (n:Regression) ON (n.bench_project, n.previous_run_id)',
];

/** Creates the constraints and the index that are missing. */
export async function ensureConstraints(session: Session): Promise<void> {
  for (const statement of STATEMENTS) {
    await session
      .executeWrite((tx) => tx.run(`CREATE ${statement}`))
      .catch((error: unknown) => {
        // IF NOT EXISTS does not cover a writer that creates the same one at the same moment.
        if (!(error instanceof Error && 'code' in error && /AlreadyExists$/.test(String(error.code)))) throw error;
      });
  }
}
