import { isAbsolute, relative, sep } from 'node:path';
import { grouped } from '@bench/core/figures';
import { oneLine } from './text.js';

const VALUE_WIDTH = 60;

export function tokenCount(tokens: number): string {
  return tokens < 1e6 ? grouped(tokens) : `${(tokens / 1e6).toFixed(2)}M`;
}

/** Relative to the current folder when it lies within it. */
export function shortPath(path: string): string {
  const within = relative(process.cwd(), path);
  return oneLine(within.split(sep)[0] === '..' || isAbsolute(within) ? path : within || '.');
}

/** A setting's value on one short line, much as YAML would have it. */
export function settingValue(value: unknown): string {
  const word = (item: unknown): string => {
    if (typeof item !== 'string') return JSON.stringify(item);
    return isAbsolute(item) ? shortPath(item) : item;
  };
  return oneLine(Array.isArray(value) ? `[${value.map(word).join(', ')}]` : word(value), VALUE_WIDTH);
}

/** The first few names, and how many more there are. */
export function someOf(names: readonly string[], shown = 3): string {
  const rest = names.length - shown;
  return `${names.slice(0, shown).join(', ')}${rest > 0 ? ` and ${grouped(rest)} more` : ''}`;
}
