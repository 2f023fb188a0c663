import { CsvError, type Options, parse } from 'csv-parse/sync';
import { MAX_ROWS, type RowFault, type Rows } from './rows.js';

/** A spreadsheet writes semicolons where the comma is the decimal mark. */
const DELIMITERS = [',', ';', '\t'];
/** Excel's way to name the delimiter, above the header. */
const DELIMITER_LINE = /^sep=(.)(?=\n)/;
/** The column limit of a spreadsheet. */
const MAX_COLUMNS = 16_384;

interface Cells {
  line: number;
  cells: string[];
}

export function parseCsv(whole: string): Rows {
  const named = DELIMITER_LINE.exec(whole)?.[1];
  const text = whole.replace(DELIMITER_LINE, '');
  const { records, fault } = recordsOf(text, dialectOf(text, named ? [named] : DELIMITERS), MAX_ROWS + 2);
  if (fault) return { rows: [], faults: [fault] };
  const [header, ...body] = records;
  if (!header) return { rows: [], faults: [] };

  const wide = records.find(({ cells }) => cells.length > MAX_COLUMNS);
  if (wide)
    return { rows: [], faults: [{ line: wide.line, message: `has more than the limit of ${MAX_COLUMNS} columns` }] };

  const names = header.cells.map((name) => name.trim());
  const columns = new Map<string, number>();
  for (const [index, key] of names.entries()) {
    const fix = 'give each column its own name';
    if (columns.has(key)) return { rows: [], faults: [{ line: header.line, key, message: 'names two columns', fix }] };
    if (key) columns.set(key, index);
  }
  const places = [...columns];
  const faults = body.flatMap((record) => strayCell(record, names, header.line) ?? missingCell(record, places) ?? []);
  if (faults.length > 0) return { rows: [], faults };
  const rows = body.map(({ line, cells }) => ({
    line,
    fields: Object.fromEntries(places.map(([name, index]) => [name, cells[index]])),
  }));
  return { rows, faults };
}

/** Picks the delimiter that gives the most header names. Cells are trimmed only if the header is padded. */
function dialectOf(text: string, delimiters: readonly string[]): Options {
  const [best] = delimiters
    .filter((delimiter) => text.includes(delimiter))
    .map((delimiter) => ({
      delimiter,
      names: recordsOf(text, { delimiter, relax_quotes: true }, 1).records[0]?.cells ?? [],
    }))
    .sort((one, other) => other.names.length - one.names.length);
  return { delimiter: best?.delimiter, trim: best?.names.slice(1).some((name) => name.startsWith(' ')) };
}

function recordsOf(text: string, dialect: Options, most: number): { records: Cells[]; fault?: RowFault } {
  const records: Cells[] = [];
  let lastLine = 0;
  try {
    parse(text, {
      ...dialect,
      record_delimiter: '\n',
      relax_column_count: true,
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
      to: most,
      on_record(cells: string[], { lines }) {
        records.push({ line: lines - (cells.join('').split('\n').length - 1), cells });
        lastLine = lines;
        return cells;
      },
    });
    return { records };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const fix = 'put a cell that holds a quote in quotes, and write that quote twice: "a ""b"" c"';
    // The parser notices an open quote only at the end of the file.
    if (error.code === 'CSV_QUOTE_NOT_CLOSED')
      return { records, fault: { line: lastLine + 1, message: 'opens a quote that is never closed', fix } };
    return { records, fault: { line: Number(error.lines), message: `is not valid CSV: ${error.message}`, fix } };
  }
}

function strayCell({ line, cells }: Cells, names: readonly string[], headerLine: number): RowFault | undefined {
  const stray = cells.findIndex((cell, index) => !names[index] && cell.trim() !== '');
  if (stray < 0) return undefined;
  return {
    line,
    message: `has text in column ${stray + 1}, which has no name in the header on line ${headerLine}`,
    fix: 'put the header first, name each column in it, and put a cell that holds the delimiter in quotes',
  };
}

function missingCell({ line, cells }: Cells, places: readonly [name: string, index: number][]): RowFault | undefined {
  const [key] = places.find(([, index]) => index >= cells.length) ?? [];
  if (key === undefined) return undefined;
  return { line, key, message: 'is missing: the row has fewer cells than the header', fix: 'add it, even if empty' };
}
