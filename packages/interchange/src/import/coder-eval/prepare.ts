import { isAbsolute } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { TaskInput } from '@bench/core';
import { z } from '@bench/core/spi';
import { quote } from 'shlex';
import { commandNeeds } from './commands/needs.js';
import { pathSetting } from './commands/search-path.js';
import type { Draft } from './draft/draft.js';
import type { Repo, Workspace } from './draft/workspace.js';

const LOCAL_REPO = 'repo-source';
/** Apart from the graders' files, which the sandbox hides from `prepare`. */
const PRE_RUN_FILES = 'pre-run';

/** coder-eval's own limits. */
const SECONDS = { clone: 90, install: 360 };

/** An `&` that ends a command, unlike those of `&&` and `2>&1`. */
const IN_BACKGROUND = /(?<![&|<>])&(?=\s|$)/;

const INSTALL_PYTHON = 'python3 -m venv --system-site-packages .venv\n.venv/bin/pip install --no-cache-dir';
const INSTALL_NODE = 'npm install --prefix . --no-audit --no-fund';

const commandSchema = z.strictObject({
  command: z.string(),
  timeout: z.number().positive().default(30),
  fail_on_error: z.boolean().default(true),
});

export const preRunSchema = z.array(commandSchema).nullish();

/** A part of the script. */
interface Step {
  line: string;
  seconds: number;
  /** What it needs in its environment, as `NAME=VALUE`. */
  settings?: string[];
  /** The user's variables that it needs. */
  variables?: string[];
}

/** Clones the repository, installs the packages and runs the `pre_run` commands, in coder-eval's order. */
export function prepareOf(
  { repo, pythonPackages, nodePackages }: Workspace,
  preRun: z.output<typeof preRunSchema>,
  draft: Draft,
): TaskInput['prepare'] {
  const hasVenv = pythonPackages.length > 0;
  const steps: Step[] = [
    ...(repo ? [cloneStep(repo, draft)] : []),
    ...installStep(INSTALL_PYTHON, pythonPackages),
    ...installStep(INSTALL_NODE, nodePackages),
    ...(preRun ?? []).map((command, index) => preRunStep(command, `pre_run[${index}]`, hasVenv, draft)),
  ];
  if (steps.length === 0) return undefined;
  const settings = [...new Set(steps.flatMap((step) => step.settings ?? []))];
  const variables = [...new Set(steps.flatMap((step) => step.variables ?? []))];
  const run = ['sh', '-ec', steps.map(({ line }) => `${line}\n`).join('')];
  return {
    run: settings.length > 0 ? ['env', ...settings, ...run] : run,
    env: variables.length > 0 ? variables : undefined,
    timeout_seconds: steps.reduce((total, { seconds }) => total + seconds, 0),
  };
}

function installStep(installer: string, packages: readonly string[]): Step[] {
  if (packages.length === 0) return [];
  return [{ line: `${installer} ${packages.map(quote).join(' ')}`, seconds: SECONDS.install }];
}

function preRunStep(step: z.output<typeof commandSchema>, at: string, hasVenv: boolean, draft: Draft): Step {
  const { command, timeout, fail_on_error } = step;
  const { settings, variables, scriptVariables } = commandNeeds(command, PRE_RUN_FILES, draft);
  draft.lost('pre_run before each trial: it runs once, and every trial starts from the files that it left');
  for (const name of scriptVariables) draft.lost(`${at}: a script reads $${name}; to pass it, add it to prepare.env`);
  if (IN_BACKGROUND.test(command)) draft.differs(`${at}: what it starts in the background ends before the trial`);
  const line = `(${pathSetting(hasVenv)} sh -c ${quote(command)})${fail_on_error ? '' : ' || true'}`;
  return { line, seconds: timeout, settings, variables };
}

/** A repository on this machine is copied beside the task, since the sandbox would not see it. */
function cloneStep({ url, commit }: Repo, draft: Draft): Step {
  const checkout = commit ? `\ngit -C repo checkout ${quote(commit)} --` : '';
  // As git does, take `host:path` for a remote too.
  const isRemote = !isAbsolute(url) && /^[^/]+:/.test(url) && !url.startsWith('file:///');
  if (isRemote) return { line: `git clone -- ${quote(url)} repo${checkout}`, seconds: SECONDS.clone };
  const path = url.startsWith('file:///') ? fileURLToPath(url) : url;
  draft.files.set(LOCAL_REPO, { copyOf: draft.locate(path, 'sandbox.template_sources', draft.startFolders) });
  return {
    line: `git clone --no-hardlinks -- "$REPO_SOURCE" repo${checkout}`,
    seconds: SECONDS.clone,
    settings: [`REPO_SOURCE={{task_dir}}/${LOCAL_REPO}`],
  };
}
