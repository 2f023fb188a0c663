import type { DamagedTrial } from '@bench/core/records';
import { readExperimentsWith } from '@bench/report';
import writeFileAtomic from 'write-file-atomic';
import { reportDocument } from './document.js';
import { historyOf } from './history.js';
import { packEvidence } from './packs.js';
import { resultsOf, titleOf } from './results.js';
import { RunNames, readShownRow } from './trials.js';

export interface ReportSource {
  /** The runs that are shown trial by trial. */
  runDirs: string[];
  /** The folder of the history, for trends and regressions. */
  historyDir?: string;
  /** Where the history's runs are, for the trials that regressed. */
  resultsDir: string;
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
  const { about, historyDir, resultsDir, mock } = source;
  const names = new RunNames();
  const experiments = readExperimentsWith(readShownRow, source.runDirs);
  const results = experiments.length > 0 ? resultsOf(experiments, names) : null;
  const stored = { resultsDir, read: readShownRow, names };
  const history = historyDir === undefined ? null : historyOf(historyDir, mock, stored, experiments[0]);
  const worthShowing = about === 'history' || (history && history.run_count + history.faults.length > 0);
  const title = about === 'history' ? 'History' : titleOf(experiments);
  const data = { title, about, results, history: worthShowing ? history : null };
  const { packed, packs } = await packEvidence(data, names);
  await writeFileAtomic(file, reportDocument({ ...data, packed }, packs));
  return experiments.flatMap(({ parts }) => parts.flatMap((part) => part.damaged));
}
