import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bench } from '../../../test/support/cli.js';
import { ROOT } from '../../../test/support/project.js';

const TOOLS = join(ROOT, '.tools/importers');

/** `bench import`, with the real npm on the cache that `scripts/setup` filled. */
export function importOffline(args, cwd, env = {}) {
  const npm = {
    npm_config_offline: 'true',
    npm_config_cache: join(TOOLS, 'cache'),
    npm_config_registry: readFileSync(join(TOOLS, 'registry'), 'utf8').trim(),
    npm_config_logs_max: '0',
  };
  return bench(['import', ...args, '--out', 'out'], { cwd, env: { ...npm, ...env } });
}

export const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

/** The result of one trial in which a shell script is the agent. */
export async function trialOf(cwd, id, script) {
  const agent = ['--harness', 'command', '-D', `agent.options.run=${JSON.stringify(['sh', '-ec', script])}`];
  const { stdout, stderr } = await bench(['run', 'out', '--task', id, '--trials', '1', '--json', ...agent], { cwd });
  if (!stdout.includes('run_dir')) throw new Error(stdout + stderr);
  return JSON.parse(readFileSync(join(JSON.parse(stdout).run_dir, 'trials', id, 'default/1/result.json'), 'utf8'));
}

/** A script that writes files, whose names may hold variables. */
export const writing = (files) =>
  Object.entries(files)
    .map(([path, text]) => `mkdir -p "$(dirname "${path}")"\ncat > "${path}" <<'END'\n${text}\nEND\n`)
    .join('');
