import { isAbsolute, relative, sep } from 'node:path';
import { oneLine } from './text.js';

export { dollars, percent } from '@bench/report/formats';

const VALUE_WIDTH = 60;

/** Intl would load its locale data, which takes longer than all the rest of the output. */
const grouped = (number: number): string => String(number).replace(/\B(?=(\d{3})+$)/g, ',');

export function counted(number: number, noun: string): string {
  return `${grouped(number)} ${noun}${number === 1 ? '' : 's'}`;
}

export function tokenCount(tokens: number): string {
  return tokens < 1e6 ? grouped(tokens) : `${(tokens / 1e6).toFixed(2)}M`;
}

export function duration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return `${(milliseconds / 1000).toFixed(1)}s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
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

/** Quoted where needed, for a command that the user is to paste. */
export function shellWord(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
