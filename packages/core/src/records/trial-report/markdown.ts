import { preview } from '../../system/text/digest.js';
import { withoutEscapes } from '../../system/text/escapes.js';

const INLINE_LENGTH = 300;
const BLOCK_LENGTH = 4000;

export const LIST_LENGTH = 40;

/** Removes escape sequences and control characters, since reports are read in terminals too. */
export function inert(text: string): string {
  return withoutEscapes(text)
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, '');
}

function fenceAround(text: string, shortest: number): string {
  return '`'.repeat(Math.max(shortest, ...(text.match(/`+/g) ?? []).map((run) => run.length + 1)));
}

/** The start of a text as a code span. Nothing in the text can close the span. */
export function code(text: string): string {
  const start = inert(preview(text, INLINE_LENGTH)).replace(/\s+/g, ' ').trim();
  const line = (text.length > INLINE_LENGTH ? `${start}…` : start) || ' ';
  const fence = fenceAround(line, 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : fence + line + fence;
}

/** The start of a text as a fenced block that the text cannot close. `whole` names the file with the full text. */
export function block(text: string, whole: string): string {
  const shown = inert(preview(text, BLOCK_LENGTH)).trimEnd();
  const fence = fenceAround(shown, 3);
  const rest = text.length > BLOCK_LENGTH ? `\n\n${text.length - BLOCK_LENGTH} more characters are in ${whole}.` : '';
  return `${fence}text\n${shown}\n${fence}${rest}`;
}

/** A bullet list of the labels that have a value. */
export function facts(values: Record<string, string | null | undefined | false>): string {
  return Object.entries(values)
    .flatMap(([label, value]) => (value ? `- ${label}: ${value}` : []))
    .join('\n');
}

/** The first items under a title; nothing when there are none. */
export function listed<Item>(
  title: string,
  items: readonly Item[],
  line: (item: Item) => string,
  total = items.length,
): string {
  if (items.length === 0) return '';
  const lines = items.slice(0, LIST_LENGTH).map((item) => `- ${line(item)}`);
  return [`${title}:`, '', ...lines, ...(total > lines.length ? [`- and ${total - lines.length} more`] : [])].join(
    '\n',
  );
}
