import { isMapping, type KeyPath } from '../../system/data/key-path.js';

/** `{{row.FIELD}}`. A column's name may hold spaces. */
const REFERENCE = /\{\{ *row\.([^{}\n]*)\}\}/g;

export function fieldsIn(text: string): string[] {
  return [...text.matchAll(REFERENCE)].map(([, field = '']) => field.trim());
}

export function usesRow(text: string): boolean {
  return fieldsIn(text).length > 0;
}

/** One pass, so a row's text is never searched for references. */
export function replaceFields(text: string, textOf: (field: string) => string): string {
  return text.replace(REFERENCE, (_, field: string) => textOf(field.trim()));
}

/** The field's name, if the text is exactly one reference. */
export function soleField(text: string): string | undefined {
  const [field, other] = fieldsIn(text);
  return other === undefined && replaceFields(text, () => '') === '' ? field : undefined;
}

export function mapTexts(value: unknown, path: KeyPath, change: (text: string, path: KeyPath) => unknown): unknown {
  if (typeof value === 'string') return change(value, path);
  if (Array.isArray(value)) return value.map((item, index) => mapTexts(item, [...path, index], change));
  if (!isMapping(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapTexts(item, [...path, key], change)]));
}

/** Each text under `path` that uses the row. */
export function referencesIn(value: unknown, path: KeyPath): { path: KeyPath; text: string }[] {
  const found: { path: KeyPath; text: string }[] = [];
  mapTexts(value, path, (text, at) => usesRow(text) && found.push({ path: at, text }));
  return found;
}
