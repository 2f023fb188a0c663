// The names of a matrix's values and arms. They become folders, and they are what the history knows an arm by.
import { isMapping } from '../../system/data/key-path.js';
import { sha256 } from '../../system/text/digest.js';
import { settingPathOf } from '../load/defines.js';

const LONGEST_NAME = 48;
const LONGEST_ID = 200;
const DIGEST_LENGTH = 8;

/** Their values need no key in front to be understood. */
const SELF_EVIDENT = new Set(['harness', 'model', 'variant']);

type Redact = (text: string) => string;

/**
 * A name for each value, which holds no `_`. It depends on that value alone, unless two would be named alike in any
 * letter case. Those, and one that is cut short, end in a digest of the value.
 */
export function levelNames(key: string, values: readonly unknown[], redact: Redact): string[] {
  const last = settingPathOf(key)?.at(-1) ?? key;
  const slugs = values.map((value) => slugOf(inWords(last, value, redact)));
  const folded = slugs.map((slug) => slug.toLowerCase());
  return slugs.map((slug, index) => {
    const isUnique = folded.indexOf(slug.toLowerCase()) === folded.lastIndexOf(slug.toLowerCase());
    const fits = slug !== '' && slug.length <= LONGEST_NAME;
    return isUnique && fits ? slug : withDigest(slug, JSON.stringify(values[index]), LONGEST_NAME);
  });
}

export function armId(names: readonly string[]): string {
  const id = names.join('_');
  return id.length > LONGEST_ID ? withDigest(id, id, LONGEST_ID) : id;
}

function inWords(key: string, value: unknown, redact: Redact): string {
  if (value === null) return `${key} unset`;
  if (typeof value === 'object' && Object.keys(value).length === 0) return `${key} none`;
  if (isMapping(value)) {
    const entries = Object.entries(value);
    // Named things, such as files or MCP servers, go by their names.
    if (key === 'files' || entries.every(([, item]) => isMapping(item))) return [key, ...Object.keys(value)].join(' ');
    return entries.map(([name, item]) => inWords(name, item, redact)).join(' ');
  }
  if (SELF_EVIDENT.has(key) && typeof value === 'string') return value;
  const text = [value].flat().map((item) => (typeof item === 'string' ? item : JSON.stringify(item)));
  return `${key} ${redact(text.join(' ').replaceAll('{{prompt}}', '').replace(URL, '$1'))}`;
}

/** Captures the host and path, without a password or query. */
const URL = /\b[a-z][a-z0-9+]{0,15}:\/\/(?:[^\s/]*@)?([^\s?#]*)\S*/gi;

function slugOf(words: string): string {
  const parts = words.normalize('NFKD').replace(/\p{M}/gu, '');
  return (parts.match(/[A-Za-z0-9]+(\.[A-Za-z0-9]+)*/g) ?? []).join('-');
}

function withDigest(slug: string, identity: string, longest: number): string {
  const start = slug.slice(0, longest - DIGEST_LENGTH - 1).replace(/[-._]$/, '');
  return [start, sha256(identity).slice(0, DIGEST_LENGTH)].filter(Boolean).join('-');
}
