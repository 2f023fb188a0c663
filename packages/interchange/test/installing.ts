import { readFileSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { EVERY_CASE } from '../../../test/support/cases.js';
import { bench } from '../../../test/support/cli.js';
import { project, ROOT } from '../../../test/support/project.js';

const NPM = realpathSync(join(ROOT, '.tools/importers'));
const MAVEN = join(realpathSync(join(ROOT, '.tools')), 'maven');
const { RUSTUP_HOME = join(homedir(), '.rustup') } = process.env;

/** These lead the real npm and Maven to the caches that `scripts/setup` filled. */
const OFFLINE = {
  npm_config_offline: 'true',
  npm_config_registry: readFileSync(join(NPM, 'registry'), 'utf8').trim(),
  npm_config_logs_max: '0',
  npm_config_update_notifier: 'false',
  MAVEN_OPTS: `-Duser.home=${MAVEN} -XX:TieredStopAtLevel=1`,
};

/** npm writes to its cache even to read from it, and the sandbox shows the filled one read-only. */
const NPM_ON_A_COPY = `#!/bin/sh
export PATH="\${PATH#*/npm-on-a-copy:}" npm_config_cache=/tmp/npm-cache
if [ "$1" = install ] && [ ! -e /tmp/npm-cache/_cacache ]; then
  mkdir -p /tmp/npm-cache/_cacache
  cp -R '${NPM}/cache/_cacache/index-v5' /tmp/npm-cache/_cacache
  cp -Rs '${NPM}/cache/_cacache/content-v2' /tmp/npm-cache/_cacache
fi
exec npm "$@"
`;

/** Imports the folder `set` of a new project to `out`. The project's tasks prepare without a network. */
export async function importOffline(format, files, { env: extra = {}, defaults = {} } = {}) {
  const variables = { ...OFFLINE, ...extra };
  // `run` is for the tasks that have nothing to prepare.
  const prepare = { run: ['true'], env: Object.keys(variables) };
  const settings = { prepare, sandbox: { readable: EVERY_CASE ? [NPM, MAVEN] : [NPM] }, ...defaults };
  const cwd = project({ ...files, 'bench.yaml': { defaults: settings } });
  const PATH = `${project({ 'npm-on-a-copy/npm': NPM_ON_A_COPY })}/npm-on-a-copy:${process.env.PATH}`;
  const env = { ...variables, PATH, RUSTUP_HOME, XDG_CACHE_HOME: project() };
  async function json(...args) {
    const { stdout, stderr, exitCode } = await bench([...args, '--json'], { cwd, env });
    if (exitCode > 1) throw new Error(stdout + stderr);
    return { ...JSON.parse(stdout), exitCode };
  }

  /** The result of one trial in which a shell script is the agent. */
  async function trialOf(id, script) {
    const agent = ['--harness', 'command', '-D', `agent.options.run=${JSON.stringify(['sh', '-ec', script])}`];
    const run = await json('run', 'out', '--task', id, '--trials', '1', ...agent);
    return JSON.parse(readFileSync(join(run.run_dir, 'trials', id, 'default/1/result.json'), 'utf8'));
  }
  return { cwd, json, trialOf, report: await json('import', format, 'set', '--out', 'out') };
}

export const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

/** A script that writes files, whose names may hold variables. */
export const writing = (files) =>
  Object.entries(files)
    .map(([path, text]) => `mkdir -p "$(dirname "${path}")"\ncat > "${path}" <<'END'\n${text}\nEND\n`)
    .join('');
