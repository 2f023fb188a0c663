import { orUndefined } from '../errors.js';
/** Parses JSON. Returns undefined for a text that is not JSON. */
export function tryParseJson(text: string): unknown {
  return orUndefined(() => JSON.parse(text));
}
