/** The path to a value in a document: keys of mappings, and positions in lists. */
export type KeyPath = readonly (string | number)[];

export type Mapping = Record<string, unknown>;

export function isMapping(value: unknown): value is Mapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Formats a path, such as `evaluation[0].params.run`. A final list index is dropped: the line number shows it. */
export function keyOf(path: KeyPath): string {
  const keys = path.slice(0, path.findLastIndex((key) => typeof key === 'string') + 1);
  return keys.map((key, index) => (typeof key === 'number' ? `[${key}]` : `${index > 0 ? '.' : ''}${key}`)).join('');
}

export function valueAt(data: unknown, path: KeyPath): unknown {
  let value = data;
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = Reflect.get(value, key);
  }
  return value;
}

/** A mapping that holds just this value. */
export function nest(path: readonly string[], value: unknown): Mapping {
  const [key = '', ...rest] = path;
  return { [key]: rest.length > 0 ? nest(rest, value) : value };
}

/** A copy of the data that lacks the key at the end of the path. */
export function without(data: unknown, [key, ...rest]: KeyPath): unknown {
  if (Array.isArray(data)) return data.map((item, index) => (index === key ? without(item, rest) : item));
  if (!isMapping(data)) return data;
  const kept = Object.entries(data).filter(([name]) => name !== key || rest.length > 0);
  return Object.fromEntries(kept.map(([name, value]) => [name, name === key ? without(value, rest) : value]));
}

/** Whether one path is a prefix of the other. */
export function overlap(one: KeyPath, other: KeyPath): boolean {
  return one.every((key, index) => index >= other.length || other[index] === key);
}

/** The paths of all lists and scalars. */
export function leafPaths(data: Mapping): string[][] {
  return Object.entries(data).flatMap(([key, value]) => {
    if (isMapping(value)) return leafPaths(value).map((path) => [key, ...path]);
    return value === undefined ? [] : [[key]];
  });
}

/** Every string in some JSON data. */
export function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
