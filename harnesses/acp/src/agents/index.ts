import { basename } from 'node:path';
import { describedBy } from './described.js';
import { gemini } from './gemini.js';
import { opencode } from './opencode.js';
import type { Options } from './options.js';
import type { Profile } from './profile.js';

/** By the name of the program. */
const BUILT_IN = new Map([
  ['gemini', gemini],
  ['opencode', opencode],
]);

export function builtInProfile({ run }: Options): Profile | undefined {
  return BUILT_IN.get(basename(run[0]));
}

/** Undefined for an agent of which bench knows only the protocol. */
export function profileOf(options: Options): Profile | undefined {
  return builtInProfile(options) ?? (options.gateway && describedBy(options.gateway));
}
