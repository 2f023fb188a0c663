// `pnpm benchmark`: builds bench and installs the peers, which takes the network, and then measures without it.
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { parseOptions } from './options.js';

const here = (path: string): string => join(import.meta.dirname, path);

const programs = new Set([...parseOptions().names].map((name) => name.replace(/ .*/, '')));
execFileSync(here('../setup'), { stdio: 'inherit' });
const node = execFileSync(here('install-peers'), [...programs], {
  encoding: 'utf8',
  stdio: ['ignore', 'pipe', 'inherit'],
}).trim();

const measuring = [node, '--import', 'tsx', here('measure.ts'), ...process.argv.slice(2)];
process.exitCode = spawnSync(here('../offline'), measuring, { stdio: 'inherit' }).status ?? 1;
