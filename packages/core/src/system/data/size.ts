// How large the data of one file, dataset row or -D value may be. docs/configuration.md states each figure.

export const MAX_VALUES = 50_000;
const MAX_DEPTH = 100;
const MAX_CHARACTERS = 32_000_000;

export interface Size {
  /** Scalars, lists and mappings. Keys are not counted. */
  values: number;
  /** Lists and mappings, one inside the other. */
  depth: number;
  /** The total length of all keys and strings. */
  characters: number;
}

/** Says which limit is exceeded, if any. The message is worded to follow the name of the data. */
export function excessOf({ values = 0, depth = 0, characters = 0 }: Partial<Size>): string | undefined {
  if (depth > MAX_DEPTH) return `is nested deeper than the limit of ${MAX_DEPTH} levels`;
  if (values > MAX_VALUES) return `has more than the limit of ${MAX_VALUES} values`;
  if (characters > MAX_CHARACTERS) return `has more than the limit of ${MAX_CHARACTERS} characters of text`;
  return undefined;
}

/** Stops counting once a limit is exceeded, so it also ends on circular data. */
export function sizeOf(data: unknown): Size {
  const size = { values: 0, depth: 0, characters: 0 };
  const add = (value: unknown, above: number): void => {
    size.values++;
    if (typeof value === 'string') size.characters += value.length;
    if (typeof value !== 'object' || value === null) return;
    size.depth = Math.max(size.depth, above + 1);
    const isList = Array.isArray(value);
    for (const key of isList ? value.keys() : Object.keys(value)) {
      if (excessOf(size)) return;
      if (typeof key === 'string') size.characters += key.length;
      add(Reflect.get(value, key), above + 1);
    }
  };
  add(data, 0);
  return size;
}

/** Estimates the size of the data in a JSON text without parsing it. */
export function sizeOfJson(text: string): Size {
  let values = 0;
  let depth = 0;
  let open = 0;
  let quoted = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') quoted = !quoted;
    else if (quoted) at += character === '\\' ? 1 : 0;
    else if (character === ',') values++;
    else if (character === ']' || character === '}') open--;
    else if (character === '[' || character === '{') {
      values++;
      depth = Math.max(depth, ++open);
    }
  }
  return { values, depth, characters: text.length };
}
