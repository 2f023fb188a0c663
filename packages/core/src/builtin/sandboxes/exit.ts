import { constants } from 'node:os';
import type { Exit } from '../../system/processes/process.js';

const isSignal = (name: string): name is NodeJS.Signals => name in constants.signals;

/** Recovers the signal that killed a wrapped command. Wrappers report signal N as the exit code 128 + N. */
export function decodeSignalExit(exit: Exit): Exit {
  const signal = Object.keys(constants.signals)
    .filter(isSignal)
    .find((name) => 128 + constants.signals[name] === exit.code);
  return signal ? { code: null, signal } : exit;
}
