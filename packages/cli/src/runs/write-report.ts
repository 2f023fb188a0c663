import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { code } from '@bench/core/records';
import { BenchError, messageOf } from '@bench/core/system';
import type { ReportSource } from '@bench/html-report';
import { formatComparisons, formatRuns, readReportedRuns } from '@bench/report/formats';
import { namesOfPaths } from '../project/names.js';
import { shortPath } from '../terminal/format.js';
import { keepNames, printJson, stderr, stdout } from '../terminal/output.js';
import { baselineInWords } from '../views/comparison.js';
import { warnOfDamage } from '../views/damage.js';
import { reasonOf } from '../views/outcome.js';
import type { BaselineReport } from './baseline.js';
import type { ReportTarget } from './report-target.js';

/** An HTML report without `--output` is written to `pageDir`. A Markdown one starts with any `baseline`. */
export async function writeReport(
  source: ReportSource,
  { format, file }: ReportTarget,
  pageDir: string,
  baseline?: BaselineReport,
) {
  if (format === 'html') {
    const { writeHtmlReport } = await import('@bench/html-report');
    return save(file ?? join(pageDir, 'report.html'), async (path) =>
      warnOfDamage(await writeHtmlReport(source, path)),
    );
  }
  const runs = readReportedRuns(source.runDirs, reasonOf);
  warnOfDamage(runs.flatMap((run) => run.damaged));
  const gate =
    format === 'markdown' &&
    baseline &&
    (await formatComparisons(baseline.comparisons, [baselineInWords(baseline, code)]));
  const text = [gate, await formatRuns(runs, format)].filter(Boolean).join('\n\n');
  if (file) return save(file, (path) => writeFile(path, `${text}\n`));
  if (format === 'json') return printJson(JSON.parse(text));
  stdout.print([text], format === 'junit' ? 'xml' : 'text');
}

export async function save(file: string, write: (file: string) => Promise<void>): Promise<void> {
  keepNames(namesOfPaths(file));
  try {
    await mkdir(dirname(file), { recursive: true });
    await write(file);
  } catch (cause) {
    if (cause instanceof BenchError) throw cause;
    throw new BenchError(`The report cannot be written to ${file}: ${messageOf(cause)}`, { cause });
  }
  stderr.print([`Report: ${shortPath(file)}`]);
}
