import { basename, join } from 'node:path';
import type { Project } from '@bench/core/plan';
import { realPath, statOf } from '@bench/core/system';
import type { RunContext } from '@bench/core/trial';

const ENV_FILE = /^\.env(\.(?!(example|sample|template)$).+)?$/;
const RECORD_FOLDERS = ['.git', '.bench', 'bench-history'];

/** Recognises the paths that are never sent to a worker: keys, logins, results and history. */
export class PrivatePaths {
  private readonly places = new Map<string, string>();
  private readonly logins: string[];

  constructor({ tasks, registry, resultsDir, historyDir }: RunContext, { settings }: Project) {
    const add = (what: string, ...paths: (string | undefined)[]): void => {
      for (const path of new Set(paths)) if (path) this.places.set(realPath(path), what);
    };
    add('a folder of results', resultsDir, settings.results_dir);
    add('the history', historyDir, settings.history.dir);
    add("a folder of trials' stores", ...tasks.map((task) => task.store_root));
    add('a login file', ...tasks.map(({ agent }) => agent.login_file));
    this.logins = [...registry.harnesses.values()].flatMap(({ loginFile }) => (loginFile ? `/${loginFile}` : []));
  }

  /**
   * What kind of private path this is, in the words of a message. Undefined if it may be sent. `path` is a real path.
   * @param isTrialInput the path is copied for the agent or a grader, so a `.git` in it is part of the task
   */
  kindOf(path: string, isTrialInput: boolean): string | undefined {
    const name = basename(path);
    // Python's virtual environments are often called .env too.
    if (ENV_FILE.test(name) && !statOf(path)?.isDirectory()) return 'a file of keys';
    if (this.logins.some((login) => path.endsWith(login))) return 'a login file';
    if (isTrialInput) return this.places.get(path);
    if (RECORD_FOLDERS.includes(name)) return 'a folder of results or history';
    return this.places.get(path) ?? (isRun(path) ? "a run's folder" : undefined);
  }
}

/** Recognises the folder of an earlier run that used another results folder. */
function isRun(path: string): boolean {
  return /\/\d{8}T\d{6}Z-[0-9a-f]{6}$/.test(path) && Boolean(statOf(join(path, 'run.json')));
}
