import { type Command, Option } from 'commander';
import { type FormatFlags, type OutputFlags, withFormatFlags } from '../../flags/flags.js';
import { text } from '../../flags/values.js';

export interface ReportFlags extends FormatFlags, OutputFlags {
  mock?: boolean;
  resultsDir?: string;
}

export function declareReport(program: Command): Command {
  return withFormatFlags(program.command('report'))
    .description('write a report: one HTML page, or JUnit, Markdown, JSON or CSV for CI')
    .argument('[run-dir...]', 'stored runs (default: the whole history for html, else the latest run)')
    .addOption(new Option('--json', 'short for --format json').conflicts('format'))
    .optionsGroup('Without a run folder:')
    .option('--mock', 'report on scripted runs')
    .option('--results-dir <dir>', 'where runs are stored (default: .bench/results)', text);
}
