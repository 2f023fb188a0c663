// A tool call's input as a reader wants it: a command as it was typed, and an edit as a diff.
import { diffLines } from 'diff';
import type { ToolCallRecord } from '../../spec/stored/events.js';

/** The harnesses' names for the parts of an edit. */
const REPLACEMENTS = [
  ['old_string', 'new_string'],
  ['oldString', 'newString'],
  ['oldText', 'newText'],
  ['TargetContent', 'ReplacementContent'],
] as const;
const EDIT_LISTS = ['edits', 'ReplacementChunks', 'changes'];
const CONTENTS = ['content', 'CodeContent'];
const PATCHES = ['patchText', 'patch', 'command', 'input'];

/** Past this many changed lines, finding the common ones takes too long, and the texts are shown whole. */
const MAX_EDIT_LINES = 500;

type Fields = Record<string, unknown>;

export interface ReadableInput {
  /** What the call ran or changed, when it did either. */
  work?: { syntax: 'shell' | 'diff'; text: string };
  /** The fields that neither `work` nor the call's title shows, each starting on a line of its own. */
  rest: string;
}

export function readableInput({ name, title, input, target, metadata }: ToolCallRecord): ReadableInput {
  const fields = isFields(input) ? input : { input };
  // An ACP agent may report an edit only at its end.
  const edit = name === 'Edit' || name === 'Write' ? (editIn(fields) ?? editIn({ edits: metadata.edits })) : undefined;
  const rest = Object.entries(fields)
    .filter(
      ([key, value]) => value !== null && value !== title && value !== target.command && !edit?.keys.includes(key),
    )
    .map(([key, value]) => `${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`)
    .join('\n');
  if (edit) return { work: { syntax: 'diff', text: edit.diff }, rest };
  return target.command === undefined ? { rest } : { work: { syntax: 'shell', text: target.command }, rest };
}

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The edit that some fields spell, and which fields those are. */
function editIn(fields: Fields): { diff: string; keys: readonly string[] } | undefined {
  const has = (key: string): boolean => typeof fields[key] === 'string';
  const pair = REPLACEMENTS.find((keys) => keys.every(has));
  if (pair) return { diff: diffOf(String(fields[pair[0]]), String(fields[pair[1]])), keys: pair };
  const content = CONTENTS.find(has);
  if (content) return { diff: marked('+', String(fields[content])), keys: [content] };
  const patch = PATCHES.find((key) => has(key) && String(fields[key]).includes('*** Begin Patch'));
  if (patch) return { diff: String(fields[patch]), keys: [patch] };
  for (const key of EDIT_LISTS) {
    const list = fields[key];
    const diffs =
      Array.isArray(list) && list.every(isFields) ? list.map((one) => fileChange(one) ?? editIn(one)?.diff) : [];
    if (diffs.length > 0 && !diffs.includes(undefined)) return { diff: diffs.join('@@\n'), keys: [key] };
  }
  return undefined;
}

/** Codex reports a patch file by file. The `diff` of a file that is added or deleted is its plain content. */
function fileChange({ path, kind, diff }: Fields): string | undefined {
  if (typeof diff !== 'string' || !isFields(kind)) return undefined;
  const body = kind.type === 'update' ? diff.replace(/\n?$/, '\n') : marked(kind.type === 'add' ? '+' : '-', diff);
  return `*** ${kind.type} ${path}\n${body}`;
}

function diffOf(before: string, after: string): string {
  const changes = diffLines(before, after, { ignoreNewlineAtEof: true, maxEditLength: MAX_EDIT_LINES });
  if (!changes) return marked('-', before) + marked('+', after);
  return changes.map(({ added, removed, value }) => marked(added ? '+' : removed ? '-' : ' ', value)).join('');
}

function marked(sign: string, text: string): string {
  return text && `${sign}${text.replace(/\n$/, '').replaceAll('\n', `\n${sign}`)}\n`;
}
