import { extname } from 'node:path';
import { readText } from '../../../system/files/text.js';
import { parseCsv } from './csv.js';
import { parseJsonLines } from './json-lines.js';
import { MAX_ROWS, type RowFault, type Rows } from './rows.js';

const PARSERS = new Map([
  ['.jsonl', parseJsonLines],
  ['.ndjson', parseJsonLines],
  ['.csv', parseCsv],
  ['.tsv', parseCsv],
]);

const refused = (fault: RowFault): Rows => ({ rows: [], faults: [fault] });

export function readDataset(file: string): Rows {
  const parser = PARSERS.get(extname(file).toLowerCase());
  if (!parser) {
    const fix = `save it as JSON Lines or CSV, with a name that ends in one of ${[...PARSERS.keys()].join(', ')}`;
    return refused({ message: 'is not a kind of dataset that bench reads', fix });
  }
  const read = readText(file);
  if ('fault' in read) return refused({ message: read.fault, fix: read.fix });
  const { rows, faults } = parser(read.text.replace(/\r\n?/g, '\n'));
  if (rows.length > MAX_ROWS)
    return refused({ message: `has more than the limit of ${MAX_ROWS} rows`, fix: 'split it among several tasks' });
  if (rows.length + faults.length === 0)
    return refused({ message: 'has no rows', fix: 'add one; the first line of a CSV file is its header' });
  return { rows, faults };
}
