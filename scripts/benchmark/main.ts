// `pnpm benchmark`: builds bench and installs the peers, which takes the network, and then measures without it.
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { parseOptions } from './options.js';

const here = (path: string): string => join(import.meta.dirname, path);

const { names, parts } = parseOptions();
const programs = new Set([...names].map((name) => name.replace(/ .*/, '')));
execFileSync(here('../setup'), { stdio: 'inherit' });
const node = execFileSync(here('install-peers'), [...programs], {
  encoding: 'utf8',
  stdio: ['ignore', 'pipe', 'inherit'],
}).trim();

for (const script of [...(names.size > 0 ? ['measure.ts'] : []), ...parts.map((part) => `${part}/measure.ts`)]) {
  const measuring = [node, '--import', 'tsx', here(script), ...process.argv.slice(2)];
  process.exitCode ||= spawnSync(here('../offline'), measuring, { stdio: 'inherit' }).status ?? 1;
}
