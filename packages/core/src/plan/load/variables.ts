import { join } from 'node:path';
import { parse } from 'dotenv';
import type { Problem } from '../../system/errors.js';
import { statOf } from '../../system/files/paths.js';
import { readText } from '../../system/files/text.js';
import type { Environment } from '../../system/processes/program.js';

// The parser's time grows with the number of lines times their length.
const MAX_LINES = 2000;
const MAX_KIB = 128;
const LINE_END = /\r\n?|\n/;
/** dotenv takes the line below a title such as `Settings:` for its value, unless a space follows the colon. */
const TITLE = /^[\w.-]+:(?=(\r\n?|\n)(export )?[\w.-]+( *=|: ))/gm;

/** A variable's value, and where it was set. */
export interface Variable {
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

/** Empty when there is no such file, or it cannot be used. */
function readEnvFile(file: string, problems: Problem[]): string {
  const refuse = (message: string, fix?: string): string => {
    problems.push({ kind: 'invalid', file, message, fix });
    return '';
  };
  const stats = statOf(file);
  // A folder of this name is usually a Python environment.
  if (!stats?.isFile()) return '';
  if (stats.size > MAX_KIB * 1024) return refuse(`is larger than the limit of ${MAX_KIB} KiB`);
  const read = readText(file);
  if ('fault' in read) return refuse(read.fault, read.fix);
  return read.text.split(LINE_END).length > MAX_LINES
    ? refuse(`has more than the limit of ${MAX_LINES} lines`)
    : read.text;
}

/** Loads the `.env` in `dir`. The host's variables override it. */
export function loadVariables(dir: string, cwd: string, host: Environment, problems: Problem[]): Variables {
  const file = join(dir, '.env');
  const text = readEnvFile(file, problems);
  const envFile = parse(text.replace(TITLE, '$& '));
  const env = { ...envFile, ...defined(host) };
  const lookUp = (name: string): Variable | undefined => {
    const value = env[name];
    if (!value) return undefined;
    const layer = `variable ${name}`;
    if (host[name] !== undefined) return { value, dir: cwd, origin: { layer } };
    const assignment = new RegExp(`^\\s*(export\\s+)?${name}(\\s*=|:\\s)`);
    return {
      value,
      dir,
      origin: { layer, file, line: text.split(LINE_END).findLastIndex((line) => assignment.test(line)) + 1 },
    };
  };
  return { env, envFile, lookUp };
}
