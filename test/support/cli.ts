import { join } from 'node:path';
import { execa } from 'execa';
import { project, ROOT } from './project.js';

/** Runs the built CLI with a fresh HOME and a clean environment. It never rejects: assert on `exitCode`. */
export function bench(args, { cwd, env = {}, ...options }) {
  return execa(join(ROOT, 'scripts/bench'), args, {
    cwd,
    env: { PATH: process.env.PATH, HOME: project(), ...env },
    extendEnv: false,
    reject: false,
    ...options,
  });
}
