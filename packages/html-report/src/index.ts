import type { DamagedTrial } from '@bench/core/records';
import { readExperiments } from '@bench/report';
import writeFileAtomic from 'write-file-atomic';
import { documentOf } from './document.js';
import { historyOf } from './history.js';
import { packEvidence } from './packs.js';
import { resultsOf } from './results.js';

export interface ReportSource {
  /** The runs that are shown trial by trial. */
  runDirs: string[];
  /** The folder of the history, for trends and regressions. */
  historyDir?: string;
  /** `history`: the page is about the whole history, and `runDirs` holds its newest run if that is still there. */
  about: 'run' | 'history';
  /** Show the history of scripted runs in place of that of real ones. */
  mock: boolean;
}

/**
 * Writes one file that holds the page, its libraries and its data.
 * @returns the trials that it counts as missing because their result is damaged
 */
export async function writeHtmlReport(source: ReportSource, file: string): Promise<DamagedTrial[]> {
  const { about, historyDir, mock } = source;
  const experiments = readExperiments(source.runDirs);
  const results = experiments.length > 0 ? resultsOf(experiments) : null;
  const packs = results ? await packEvidence(results) : [];
  const names = new Set(experiments.flatMap(({ run }) => run.experiment ?? []));
  const title = about === 'history' ? 'History' : [...names].join(', ') || 'Report';
  const history = historyDir === undefined ? null : historyOf(historyDir, mock, experiments[0]);
  const worthShowing = about === 'history' || (history && history.run_count + history.faults.length > 0);
  const html = documentOf({ title, about, results, history: worthShowing ? history : null }, packs);
  await writeFileAtomic(file, html);
  return experiments.flatMap(({ parts }) => parts.flatMap((part) => part.damaged));
}
