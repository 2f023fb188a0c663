import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { BenchError, messageOf } from '@bench/core/internal';
import type { ReportSource } from '@bench/html-report';
import { formatRuns, readReportedRuns } from '@bench/report/formats';
import type { ReportTarget } from './report-target.js';
import { shortPath } from './terminal/format.js';
import { stderr, stdout } from './terminal/output.js';
import { reasonOf } from './views/outcome.js';

/** A page that was given no name goes in `pageDir`. */
export async function writeReport(source: ReportSource, { format, file }: ReportTarget, pageDir: string) {
  if (format === 'html') {
    const { writeHtmlReport } = await import('@bench/html-report');
    return save(file ?? join(pageDir, 'report.html'), (path) => writeHtmlReport(source, path));
  }
  const text = await formatRuns(readReportedRuns(source.runDirs, reasonOf), format);
  return file ? save(file, (path) => writeFile(path, `${text}\n`)) : stdout.print([text]);
}

async function save(file: string, write: (file: string) => Promise<void>): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await write(file);
  } catch (cause) {
    if (cause instanceof BenchError) throw cause;
    throw new BenchError(`The report cannot be written to ${file}: ${messageOf(cause)}`, { cause });
  }
  stderr.print([`Report: ${shortPath(file)}`]);
}
