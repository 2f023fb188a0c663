import { join } from 'node:path';
import { parseEnv } from 'node:util';
import type { Problem } from '../errors.js';
import { readText, statOf } from './text.js';

export type Environment = Readonly<Record<string, string | undefined>>;

/** A variable's value, and where it was set. */
interface Variable {
  value: string;
  /** What a relative path in it starts from. */
  dir: string;
  origin: { layer: string; file?: string; line?: number };
}

export interface Variables {
  env: Record<string, string>;
  envFile: Record<string, string>;
  /** An empty variable counts as unset. */
  lookUp(name: string): Variable | undefined;
}

function defined(variables: object): Record<string, string> {
  return Object.fromEntries(Object.entries(variables).filter(([, value]) => typeof value === 'string'));
}

/** The host's variables, over those of the `.env` in `dir`. */
export function loadVariables(dir: string, cwd: string, host: Environment, problems: Problem[]): Variables {
  const file = join(dir, '.env');
  // A folder of this name is usually a Python environment.
  const read = statOf(file)?.isFile() ? readText(file) : { text: '' };
  if ('fault' in read) problems.push({ kind: 'invalid', file, message: read.fault, fix: read.fix });
  const text = 'text' in read ? read.text : '';
  const envFile = defined(parseEnv(text));
  const env = { ...envFile, ...defined(host) };
  const lookUp = (name: string): Variable | undefined => {
    const value = env[name];
    if (!value) return undefined;
    const layer = `variable ${name}`;
    if (host[name] !== undefined) return { value, dir: cwd, origin: { layer } };
    const assignment = new RegExp(`^\\s*(export\\s+)?${name}\\s*=`);
    return {
      value,
      dir,
      origin: { layer, file, line: text.split('\n').findLastIndex((line) => assignment.test(line)) + 1 },
    };
  };
  return { env, envFile, lookUp };
}
