import { z } from 'zod';
import { BenchError, messageOf } from '../../system/errors.js';

const FORMAT = 1;
const TITLE = '# bench snapshot';

const lines = z.array(z.string());

const fileSchema = z.strictObject({
  change: z.enum(['added', 'modified', 'deleted']),
  text: lines.optional(),
  base64: z.string().optional(),
  link: z.string().optional(),
  executable: z.literal(true).optional(),
  /** In place of the content of a file that is too large to read. */
  bytes: z.int().optional(),
  sha256: z.string().optional(),
  unreadable: z.literal(true).optional(),
});

export type SnapshotFile = z.output<typeof fileSchema>;

const contentSchema = z.strictObject({
  answer: z.union([z.strictObject({ text: lines }), z.strictObject({ json: z.unknown() })]).optional(),
  files: z.record(z.string(), fileSchema).optional(),
});

export type SnapshotContent = z.output<typeof contentSchema>;

/** Information for whoever reads the file. The header is never compared. */
interface SnapshotHeader {
  task: string;
  arm: string;
  time: string;
  commit: string;
}

export interface Snapshot {
  /** The whole file. */
  text: string;
  /** The part that is compared: the content as canonical JSON. */
  body: string;
}

export function composeSnapshot(header: SnapshotHeader, content: SnapshotContent): Snapshot {
  const fields = Object.entries({ format: FORMAT, ...header }).map(([name, value]) => `# ${name}: ${value}\n`);
  const body = canonicalJson(content);
  return { text: `${TITLE}\n${fields.join('')}${body}`, body };
}

/** Line endings and layout do not count, since the body is parsed and serialized again. */
export function parseSnapshot(file: string, text: string): Snapshot {
  const [header = ''] = /^(#.*\r?\n)*/.exec(text) ?? [];
  const format = Number(/^# format: (\d+)\s*$/m.exec(header)?.[1]);
  if (!header.startsWith(TITLE) || !format) throw corrupt(file, 'it does not begin with the header of a snapshot');
  if (format > FORMAT) throw new BenchError(`${file} has snapshot format ${format}, which needs a newer bench`);
  let content: unknown;
  try {
    content = JSON.parse(text.slice(header.length));
  } catch (error) {
    throw corrupt(file, `its body is not JSON (${messageOf(error)})`);
  }
  const [issue] = contentSchema.safeParse(content).error?.issues ?? [];
  if (issue) throw corrupt(file, [issue.path.join('.'), issue.message].filter(Boolean).join(': '));
  try {
    return { text, body: canonicalJson(content) };
  } catch {
    throw corrupt(file, 'its body is nested too deeply to be compared');
  }
}

export function corrupt(file: string, why: string): BenchError {
  return new BenchError(
    `the snapshot ${file} is corrupt: ${why}. It is left as it is: restore it, or delete it so that a new one can be saved`,
  );
}

function canonicalJson(content: unknown): string {
  const sorted = (_key: string, value: unknown): unknown =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return `${JSON.stringify(content, sorted, 2)}\n`;
}
