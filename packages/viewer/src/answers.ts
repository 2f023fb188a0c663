import { basename } from 'node:path';
import { historyOf, type Questions, RunNames, readEvidence, resultsOf, titleOf } from '@bench/html-report';
import { listRun, listRuns, readExperimentsWith } from '@bench/report';
import { Refusal } from './refusal.js';
import type { ResultsFolder } from './results-folder.js';
import { search } from './search.js';
import { sentToModel } from './sent.js';
import { transcriptPart, wholeEvent } from './transcript.js';

/** Characters of a prompt, a patch, an answer or an evaluator's details. */
const EVIDENCE_LENGTH = 2 ** 22;

type Query<Name extends keyof Questions> = Partial<Record<keyof Questions[Name]['query'], string>>;

export type Answers = {
  [Name in keyof Questions]: (query: Query<Name>, signal: AbortSignal) => Promise<Questions[Name]['answer']>;
};

export function answersFor(folder: ResultsFolder, historyDir: string): Answers {
  const runDirs = ({ run = '', versus }: Query<'report'>): string[] =>
    [run, ...(versus ? [versus] : [])].map((name) => folder.runDir(name));
  const listed = (name: string) => listRun(folder.runDir(name), folder.reader());
  const allRuns = () => listRuns(folder.root, (dir) => listed(basename(dir)));
  const begun = (id = ''): string => {
    const dir = folder.trialDir(id);
    if (!dir) throw new Refusal(404, `The trial ${id} has not begun.`);
    return dir;
  };
  return {
    async runs() {
      const { runs, unreadable } = await allRuns();
      return { folder: folder.root, runs: runs.map((run) => ({ ...run, name: basename(run.run_dir) })), unreadable };
    },
    async report(query) {
      const experiments = readExperimentsWith(folder.reader(), runDirs(query));
      return {
        title: titleOf(experiments),
        about: 'run',
        results: resultsOf(experiments, new RunNames()),
        history: null,
      };
    },
    progress: ({ run = '' }) => listed(run),
    async history(query) {
      const ended = (await allRuns()).runs.filter(({ state, replay_of }) => state !== 'running' && !replay_of);
      const mock = query.mock === undefined ? ended.length > 0 && ended.every((run) => run.mock) : query.mock === 'yes';
      const newest = ended.filter((run) => run.mock === mock).slice(0, 1);
      const [experiment] = readExperimentsWith(
        folder.reader(),
        newest.map(({ run_dir }) => run_dir),
      );
      const stored = { resultsDir: folder.root, read: folder.reader(), names: new RunNames() };
      return {
        title: 'History',
        about: 'history',
        results: null,
        history: historyOf(historyDir, mock, stored, experiment),
      };
    },
    evidence: ({ trial }) => readEvidence(begun(trial), EVIDENCE_LENGTH),
    transcript: ({ trial = '', from }) => transcriptPart(folder, trial, from),
    event: ({ trial, line }) => wholeEvent(begun(trial), Number(line)),
    sent: ({ trial, call }) => sentToModel(begun(trial), Number(call)),
    search: (query, signal) => search(folder, runDirs(query), query.text ?? '', signal),
  };
}
