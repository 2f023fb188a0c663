import { dirname, resolve } from 'node:path';
import { BenchError } from '@bench/core/system';
import { openProject } from '../../project/project.js';
import { openRun, openRuns } from '../../project/stored-results.js';
import { reportTarget } from '../../runs/report-target.js';
import { missingShards } from '../../runs/shard.js';
import { writeReport } from '../../runs/write-report.js';
import { EXIT } from '../../terminal/exit-codes.js';
import { shortPath } from '../../terminal/format.js';
import { warn } from '../../terminal/output.js';
import type { ReportFlags } from './flags.js';

export async function action(named: string[], flags: ReportFlags): Promise<number> {
  const target = reportTarget(flags.json ? { ...flags, format: 'json' } : flags);
  const { settings } = openProject();
  const historyDir = settings.history.dir;
  const resultsDir = flags.resultsDir ? resolve(flags.resultsDir) : settings.results_dir;

  if (named.length === 0 && target.format === 'html') {
    const mock = flags.mock ?? false;
    const runs = openRuns(resultsDir);
    const newest = runs.find(({ run }) => run.mock === mock);
    if (!newest && !mock && runs.length > 0) warn('Every stored run is scripted. To see those, add --mock.');
    const runDirs = newest ? [newest.runDir] : [];
    await writeReport({ about: 'history', runDirs, historyDir, resultsDir, mock }, target, resultsDir);
    return EXIT.ok;
  }

  const runDirs = named.length > 0 ? [...new Set(named.map((dir) => resolve(dir)))] : [latestRun(resultsDir, flags)];
  const runs = runDirs.map((runDir) => openRun(runDir));
  const missing = runs.length > 1 ? missingShards(runs) : [];
  if (missing.length > 0) warn(`The report lacks the tasks of --shard ${missing.join(', ')}.`);
  const allScripted = runs.every((run) => run.mock);
  const pageDir = (runDirs.length === 1 && runDirs[0]) || resultsDir;
  const source = { runDirs, historyDir, resultsDir: dirname(runDirs[0] ?? ''), mock: flags.mock ?? allScripted };
  await writeReport({ about: 'run', ...source }, target, pageDir);
  return EXIT.ok;
}

function latestRun(resultsDir: string, { mock }: ReportFlags): string {
  const latest = openRuns(resultsDir).find(({ run }) => run.mock || !mock);
  if (latest) return latest.runDir;
  throw new BenchError(
    `There is no ${mock ? 'scripted' : 'stored'} run in ${shortPath(resultsDir)}. Give \`bench run\` first, or name a run's folder.`,
  );
}
