import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import type { Environment } from '../load/variables.js';
import type { Secret } from './redactor.js';

const KEY_NAME = /(^|_)(KEY|APIKEY|TOKEN|SECRET|PASSWORD|PASSWD|PAT|CREDENTIALS?)$/i;

// A shorter value, such as `1` or `false`, would be found all over unrelated text.
const SHORTEST_KEY = 6;
const SHORTEST_OTHER = 8;

export function isKeyName(name: string): boolean {
  return KEY_NAME.test(name);
}

/** Each variable that is named like a key, whether or not an agent gets it, and each of those in `passed`. */
export function secretVariables(env: Environment, passed: Iterable<string> = []): Secret[] {
  const names = new Set([...passed, ...Object.keys(env).filter(isKeyName)]);
  return [...names].flatMap((name) => {
    const value = env[name]?.trim() ?? '';
    const isPath = isAbsolute(value) && existsSync(value);
    return isPath || value.length < (isKeyName(name) ? SHORTEST_KEY : SHORTEST_OTHER) ? [] : { name, value };
  });
}

/** The password in an address, as it is written there and as it is sent. */
export function urlSecrets(name: string, url: string): Secret[] {
  const password = URL.canParse(url) ? new URL(url).password : '';
  const typed = /^[^/]*\/\/[^:/]*:([^/]*)@/.exec(url)?.[1] ?? '';
  const forms = new Set([typed, password, percentDecode(password)]);
  return [...forms].flatMap((value) => (value.length < SHORTEST_KEY ? [] : { name, value }));
}

/** The tokens of a subscription login. Each harness has its own layout, so they are told by their length. */
export function loginSecrets(file: string): Secret[] {
  const tokens = readFileSync(file, 'utf8').match(/[\w.~+/=-]{40,}/g) ?? [];
  return tokens.map((value) => ({ name: 'login_file', value }));
}
