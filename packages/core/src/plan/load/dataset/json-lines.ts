import { isMapping } from '../../../system/data/key-path.js';
import { excessOf, sizeOfJson } from '../../../system/data/size.js';
import { messageOf } from '../../../system/errors.js';
import { MAX_ROWS, type Rows } from './rows.js';

const fix = 'write one whole JSON object on each line, with no list around them and no comma between them';

export function parseJsonLines(text: string): Rows {
  const { rows, faults }: Rows = { rows: [], faults: [] };
  for (const [index, written] of text.split('\n').entries()) {
    if (rows.length + faults.length > MAX_ROWS) break;
    if (written.trim() === '') continue;
    const line = index + 1;
    const excess = excessOf(sizeOfJson(written));
    if (excess) {
      faults.push({ line, message: excess });
      continue;
    }
    try {
      const fields: unknown = JSON.parse(written);
      if (isMapping(fields)) rows.push({ line, fields });
      else faults.push({ line, message: 'is not a JSON object', fix });
    } catch (error) {
      faults.push({ line, message: `is not valid JSON: ${messageOf(error)}`, fix });
    }
  }
  return { rows, faults };
}
