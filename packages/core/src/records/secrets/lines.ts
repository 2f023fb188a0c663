import { isKeyName } from './names.js';
import { readsAsWords } from './words.js';

const SHORTEST_LINE = 8;
/** Every PEM file has these lines. */
const ARMOR = /^-----(BEGIN|END) [A-Z0-9 ]+-----$/;
/** A PEM key is often kept on one line, with `\n` written out. */
const LINE_END = /[\r\n]|\\[rn]/;
const JSON_FIELD = /"([\w-]+)"\s*:\s*"((?:[^"\\]|\\.)*)"/g;

/**
 * The lines of a multi-line secret, which a program may print indented, numbered or one at a time. For a JSON object,
 * such as a service account's key, only the fields that may be secret are used.
 */
export function secretLines(secret: string): string[] {
  const fields = secret.startsWith('{') ? [...secret.matchAll(JSON_FIELD)] : [];
  const secretFields = fields.flatMap(([, name = '', text = '']) =>
    isKeyName(name) || !readsAsWords(text) ? text : [],
  );
  const lines = (fields.length > 0 ? secretFields : [secret]).flatMap((text) => text.split(LINE_END));
  return [...new Set(lines.map((line) => line.trim()))].filter(
    (line) => line.length >= SHORTEST_LINE && line !== secret && !ARMOR.test(line),
  );
}
