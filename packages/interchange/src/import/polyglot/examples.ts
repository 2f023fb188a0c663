import { extname } from 'node:path';
import type { Exercise } from './language.js';

/**
 * Maps each stub to the example that replaces it: the one with the same extension, in the order listed. A stub may have
 * none, as the `.cpp` of a solution that is all in its header. Undefined when the examples cannot be paired.
 */
export function pairedExamples({ stubs, examples }: Exercise): Map<string, string> | undefined {
  const pairs = new Map<string, string>();
  for (const extension of new Set(examples.map(extname))) {
    const hasExtension = (path: string): boolean => extname(path) === extension;
    const [places, sources] = [stubs.filter(hasExtension), examples.filter(hasExtension)];
    if (places.length !== sources.length) return undefined;
    for (const [index, place] of places.entries()) pairs.set(place, sources[index] ?? '');
  }
  return pairs.size > 0 ? pairs : undefined;
}
