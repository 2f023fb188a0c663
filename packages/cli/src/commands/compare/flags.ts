import { type Command, Option } from 'commander';
import { costGateOption, type FormatFlags, withOutputFlags } from '../../flags/flags.js';
import { text } from '../../flags/values.js';

export interface CompareFlags extends FormatFlags {
  run?: string;
  resultsDir?: string;
  failOnRegression?: boolean;
  /** In percent. */
  maxCostIncrease?: number;
  json?: boolean;
}

const EPILOGUE = `
A RUN is a run's folder, its id, or a folder of runs, which stands for the latest in it.

Examples:
  bench compare bare skilled
  bench compare baseline/ .bench/results --fail-on-regression
  bench compare history .bench/results --format markdown
  bench compare OLD_RUN_DIR:skilled NEW_RUN_DIR:skilled`;

export function declareCompare(program: Command): Command {
  const command = program
    .command('compare')
    .description('say whether B is better than A, on the tasks that they share')
    .argument('<a>', 'the baseline: ARM, RUN, RUN:ARM or history', text)
    .argument('<b>', 'the candidate: ARM, RUN or RUN:ARM', text)
    .option('--run <run>', 'the run that a bare ARM belongs to (default: the latest)', text)
    .option('--results-dir <dir>', 'where runs are stored (default: .bench/results)', text)
    .option(
      '--fail-on-regression',
      'exit 1 when these tasks got worse by more than noise explains, 2 when missing trials could hide that',
    )
    .addOption(costGateOption())
    .addOption(new Option('--format <format>', 'for a pull request').choices(['markdown']))
    .option('-o, --output <file>', 'write the Markdown to this file', text)
    .addHelpText('after', EPILOGUE);
  return withOutputFlags(command);
}
