import { type TrendQuery, type Trends, z } from '@bench/core/spi';
import type { Session } from 'neo4j-driver';

/** Binds `run`, `task` and `item` (a history entry or a regression) to each match of the trend query's filters. */
const select = (path: string): string => `
  MATCH (run:Run {bench_project: $project, mock: $mock})${path}(task:Task)
  WHERE run.time >= datetime($since)
    AND (size($suites) = 0 OR item.suite IN $suites)
    AND (size($tasks) = 0 OR task.id IN $tasks)`;

const PASS_RATES = `${select('-[item:RAN]->')}
  RETURN item.arm AS arm, task.id AS task_id, sum(item.passed) AS passed, sum(item.graded) AS graded,
    sum(item.trials) AS trials`;

// Not avg(): adding in the order of the JSON history gives the same float, to the last digit.
const SCORES = `${select('-[item:RAN]->')}
    AND item.score IS NOT NULL
  WITH run, item ORDER BY task.id
  WITH run, item.arm AS arm, collect(item.score) AS scores
  RETURN arm, run.id AS run_id, run.time.epochMillis AS time,
    reduce(total = 0.0, score IN scores | total + score) / size(scores) AS score`;

const REGRESSIONS = `${select('-[:FOUND]->(item:Regression)-[:OF]->')}
  RETURN item.arm AS arm, task.id AS task_id, count(item) AS count`;

const arm = z.string();
const time = z.int().transform((milliseconds) => new Date(milliseconds).toISOString());
const trendsSchema = z.object({
  pass_rates: z.array(z.object({ arm, task_id: z.string(), passed: z.int(), graded: z.int(), trials: z.int() })),
  scores: z.array(z.object({ arm, run_id: z.string(), time, score: z.number() })),
  regressions: z.array(z.object({ arm, task_id: z.string(), count: z.int() })),
});

export function readTrends(session: Session, project: string, query: TrendQuery): Promise<Trends> {
  return session.executeRead(async (tx) => {
    const rows = async (cypher: string): Promise<unknown[]> =>
      (await tx.run(cypher, { ...query, project })).records.map((record) => record.toObject());
    return trendsSchema.parse({
      pass_rates: await rows(PASS_RATES),
      scores: await rows(SCORES),
      regressions: await rows(REGRESSIONS),
    });
  });
}
