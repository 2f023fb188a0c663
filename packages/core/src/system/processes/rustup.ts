import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Environment } from './program.js';

/** Where rustup keeps its toolchains. The `cargo` on PATH is usually only rustup, which looks for them in HOME. */
export function rustupHome(env: Environment): string | undefined {
  const dir = env.RUSTUP_HOME ?? join(env.HOME ?? homedir(), '.rustup');
  return existsSync(join(dir, 'toolchains')) ? dir : undefined;
}
