import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import { BenchError, messageOf } from '@bench/core/system';
import { type FormatFlags, REPORT_FORMATS, type ReportFormat, type RunFlags } from '../flags/flags.js';

export interface ReportTarget {
  format: ReportFormat;
  /** When undefined, a text report goes to stdout, and an HTML report is written beside the results. */
  file: string | undefined;
}

const BY_EXTENSION: Record<string, ReportFormat> = {
  '.html': 'html',
  '.htm': 'html',
  '.xml': 'junit',
  '.md': 'markdown',
  '.markdown': 'markdown',
  '.json': 'json',
  '.csv': 'csv',
};

export function reportTarget({ format, output }: FormatFlags): ReportTarget {
  if (!output) return { format: format ?? 'html', file: undefined };
  refuseUnwritable(output);
  const chosen = format ?? BY_EXTENSION[extname(output).toLowerCase()];
  if (!chosen) {
    throw new BenchError(`The name ${output} does not tell the format. Add --format: ${REPORT_FORMATS.join(', ')}.`);
  }
  return { format: chosen, file: resolve(output) };
}

/** The report to write after a run, if any. It is checked first, so that a bad flag fails before any money is spent. */
export function runReportTarget(flags: RunFlags): ReportTarget | undefined {
  if (!flags.format && !flags.output) return undefined;
  const target = reportTarget(flags);
  if (flags.json && isPrinted(target)) {
    throw new BenchError(`--json and --format ${target.format} would both print to stdout. Add --output FILE.`);
  }
  return target;
}

export function isPrinted({ format, file }: ReportTarget): boolean {
  return format !== 'html' && !file;
}

function refuseUnwritable(output: string): void {
  const file = resolve(output);
  let nearest = file;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  try {
    const isFolder = statSync(nearest).isDirectory();
    if (output.endsWith('/') || (nearest === file && isFolder)) throw new Error('it is a folder. Name a file.');
    if (nearest !== file && !isFolder) throw new Error(`${nearest} is not a folder.`);
    accessSync(nearest, constants.W_OK);
  } catch (cause) {
    throw new BenchError(`The report cannot be written to ${output}: ${messageOf(cause)}`, { cause });
  }
}
