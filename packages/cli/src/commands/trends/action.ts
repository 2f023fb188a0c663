import type { Project } from '@bench/core/plan';
import { type TrendQuery, type Trends, z } from '@bench/core/spi';
import { BenchError, suggest } from '@bench/core/system';
import { armTrends, changesIn, type HistoryChange, readHistory, trendQuery, trendsOf } from '@bench/report/history';
import { openProject } from '../../project/project.js';
import { EXIT } from '../../terminal/exit-codes.js';
import { keepNames, printJson, stdout, warn } from '../../terminal/output.js';
import type { TrendsFlags } from './flags.js';
import { trendsView } from './view.js';

interface Answer {
  trends: Trends;
  /** Always from the files, since a sink is not asked for them. */
  changes: HistoryChange[];
  faults: string[];
}

const ofTask = { arm: z.string(), task_id: z.string() };

const trendsSchema = z.object({
  pass_rates: z.array(z.object({ ...ofTask, passed: z.int(), graded: z.int(), trials: z.int().optional() })),
  scores: z.array(z.object({ arm: z.string(), run_id: z.string(), time: z.string(), score: z.number() })),
  regressions: z.array(z.object({ ...ofTask, count: z.int() })),
});

export async function action({ suite, task, mock, from, json }: TrendsFlags): Promise<number> {
  const project = openProject();
  const query = trendQuery({ suites: suite, tasks: task, mock });
  const { trends, changes, faults } = from ? await askSink(project, from, query) : askFiles(project, query);
  for (const fault of faults) warn(`${fault}\nIts entries are missing from these figures.`);
  const arms = armTrends(trends);
  keepNames(
    arms.flatMap(({ id, tasks, scores }) => [
      id,
      ...tasks.map((task) => task.id),
      ...scores.map(({ run_id }) => run_id),
    ]),
  );
  if (json) printJson({ ...query, from: from ?? null, arms, changes, faults });
  else stdout.print(trendsView(arms, changes, query, stdout.colors));
  return faults.length > 0 ? EXIT.broken : EXIT.ok;
}

function askFiles(project: Project, query: TrendQuery): Answer {
  const { entries, faults } = readHistory(project.settings.history.dir);
  keepNames(entries.flatMap(({ task_id, suite }) => [task_id, suite]));
  const known = { suite: entries.flatMap(({ suite }) => suite ?? []), task: entries.map(({ task_id }) => task_id) };
  const warnOfUnknown = (noun: keyof typeof known, asked: readonly string[]): void => {
    const names = known[noun];
    for (const name of names.length > 0 ? asked : []) {
      if (!names.includes(name)) warn(`the history has no ${noun} "${name}"; ${suggest(name, names)}`);
    }
  };
  warnOfUnknown('suite', query.suites);
  warnOfUnknown('task', query.tasks);
  return { trends: trendsOf(entries, query), changes: changesIn(entries, query), faults };
}

async function askSink(project: Project, name: string, query: TrendQuery): Promise<Answer> {
  const { callSink, sinksOf } = await import('../../project/sinks.js');
  const sinks = await sinksOf(project);
  const target = sinks.find(({ sink }) => sink.name === name);
  if (!target) {
    const names = sinks.map(({ sink }) => sink.name);
    const fix = names.length > 0 ? suggest(name, names) : 'add it there';
    throw new BenchError(`history.sinks in bench.yaml has no sink "${name}"; ${fix}`);
  }
  const { sink } = target;
  if (!sink.trends) throw new BenchError(`The history sink "${name}" only stores runs. Leave out --from.`);
  const answer = trendsSchema.safeParse(
    await callSink(project, target, async (context) => sink.trends?.(query, context)),
  );
  if (answer.success)
    return {
      trends: answer.data,
      changes: changesIn(readHistory(project.settings.history.dir).entries, query),
      faults: [],
    };
  throw new BenchError(`The history sink "${name}" gave a malformed answer:\n${z.prettifyError(answer.error)}`);
}
