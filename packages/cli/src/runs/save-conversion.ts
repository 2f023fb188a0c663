import { resolve } from 'node:path';
import { BenchError } from '@bench/core/system';
import { type Conversion, writeConversion } from '@bench/interchange';
import type { InterchangeFlags } from '../flags/interchange.js';
import { namesOfPaths } from '../project/names.js';
import { EXIT } from '../terminal/exit-codes.js';
import { keepNames, printJson, stdout } from '../terminal/output.js';
import { conversionView } from '../views/conversion.js';

/** Writes what an import or an export made, says what it could not carry over, and gives the exit code. */
export async function saveConversion(
  conversion: Conversion,
  { format, source }: { format: string; source: string },
  flags: InterchangeFlags,
): Promise<number> {
  const { converted, skipped, next = [] } = conversion;
  if (converted.length + skipped.length === 0) throw new BenchError(`${source} holds nothing to convert for ${format}`);
  const out = resolve(flags.out);
  keepNames([...namesOfPaths(out), ...converted.flatMap(({ path }) => path.split('/'))]);
  if (converted.length > 0)
    await writeConversion(conversion, { out, source: resolve(source), force: Boolean(flags.force) });

  if (flags.json) printJson({ out, converted: converted.map(({ files, ...item }) => item), skipped, next });
  else stdout.print(conversionView(conversion, out, stdout.colors));
  const lossy = skipped.length > 0 || converted.some(({ notes }) => notes.some(({ grading }) => grading));
  return lossy ? EXIT.taskFailed : EXIT.ok;
}
