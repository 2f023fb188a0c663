import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Environment } from '../../system/processes/program.js';
import { isKeyName } from './names.js';
import { urlPasswords } from './passwords.js';
import type { Secret } from './redactor.js';

// A shorter value, such as `1` or `false`, would be found all over unrelated text.
const SHORTEST_KEY = 6;
const SHORTEST_OTHER = 8;

/**
 * The secrets among the variables, whether or not an agent gets them: each variable that is named like a key, each of
 * those in `named`, and the password in any URL.
 */
export function secretVariables(env: Environment, named: Iterable<string> = []): Secret[] {
  const names = new Set([...named, ...Object.keys(env).filter(isKeyName)]);
  const whole = [...names].flatMap((name) => {
    const value = env[name]?.trim() ?? '';
    const isPath = isAbsolute(value) && existsSync(value);
    return isPath || value.length < (isKeyName(name) ? SHORTEST_KEY : SHORTEST_OTHER) ? [] : { name, value };
  });
  return [...whole, ...Object.entries(env).flatMap(([name, value = '']) => passwordsOf(name, value))];
}

function passwordsOf(name: string, text: string): Secret[] {
  return urlPasswords(text).map(({ value }) => ({ name, value, part: 'password' }));
}

/** The passwords in a URL, as secrets named after the variable that could have supplied them. */
export function urlSecrets(name: string, url: string): Secret[] {
  return urlPasswords(url).map(({ value, withUser }) =>
    withUser ? { name, value, part: 'password' } : { name, value },
  );
}

/** The tokens in a subscription login file. Each harness has its own layout, so they are recognised by length. */
export function loginSecrets(file: string): Secret[] {
  const tokens = readFileSync(file, 'utf8').match(/[\w.~+/=-]{40,}/g) ?? [];
  return tokens.map((value) => ({ name: 'login_file', value }));
}
