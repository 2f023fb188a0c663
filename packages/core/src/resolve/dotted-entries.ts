/** The values of nested settings by dotted key. A list is one value, as it is when layers merge. */
export function dottedEntries(settings: object, prefix = ''): [key: string, value: unknown][] {
  return Object.entries(settings).flatMap(([name, value]): [string, unknown][] => {
    if (value === undefined) return [];
    const nested = typeof value === 'object' && value !== null && !Array.isArray(value);
    return nested ? dottedEntries(value, `${prefix}${name}.`) : [[`${prefix}${name}`, value]];
  });
}
