import { basename, resolve } from 'node:path';
import { counted, percent, progressInWords, someOf, spentInWords } from '@bench/core/figures';
import { type ListedRun, listRuns } from '@bench/report';
import { namesOfPaths } from '../../project/names.js';
import { openProject } from '../../project/project.js';
import { EXIT } from '../../terminal/exit-codes.js';
import { oneLine, shortPath, table } from '../../terminal/format.js';
import { keepNames, printJson, stdout, warn } from '../../terminal/output.js';
import type { RunsFlags } from './flags.js';

const RUNS_SHOWN = 20;
const STATE_COLORS = {
  running: 'cyan',
  finished: 'reset',
  interrupted: 'yellow',
  halted: 'yellow',
  killed: 'red',
} as const;

export async function action(flags: RunsFlags): Promise<number> {
  const resultsDir = flags.resultsDir ? resolve(flags.resultsDir) : openProject().settings.results_dir;
  const { runs, unreadable } = await listRuns(resultsDir);
  for (const { run_id, run_dir, experiment, arms } of runs)
    keepNames([run_id, experiment, ...namesOfPaths(run_dir), ...arms.map(({ id }) => id)]);
  for (const { run_dir, problem } of unreadable) warn(`${shortPath(run_dir)} is left out: ${problem}`);
  const shown = runs.slice(0, flags.limit ?? (flags.json ? runs.length : RUNS_SHOWN));
  const { dim } = stdout.colors;
  if (flags.json) printJson({ runs: shown, unreadable });
  else if (runs.length === 0) stdout.print([`There is no run in ${shortPath(resultsDir)}.`]);
  else {
    const rest = runs.length - shown.length;
    stdout.print([
      ...table([['run', 'experiment', 'state', 'trials', 'spent', 'pass rate'].map(dim), ...shown.map(rowOf)]),
      ...(rest > 0 ? [dim(`and ${counted(rest, 'older run')}; --limit shows more`)] : []),
    ]);
  }
  return EXIT.ok;
}

function rowOf(run: ListedRun): string[] {
  const { run_dir, experiment, mock, replay_of, state, arms } = run;
  const rates = arms.map(
    ({ id, pass_rate }) => `${arms.length > 1 ? `${id} ` : ''}${pass_rate === null ? '-' : percent(pass_rate)}`,
  );
  return [
    oneLine(basename(run_dir)),
    oneLine([experiment ?? '-', replay_of ? '(replay)' : mock ? '(scripted)' : ''].join(' ')),
    stdout.colors[STATE_COLORS[state]](state),
    progressInWords(run),
    spentInWords(run),
    oneLine(someOf(rates)),
  ];
}
