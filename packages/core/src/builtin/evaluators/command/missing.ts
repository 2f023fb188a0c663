// Reads from a failed command's output what it could not find or start, and says whose job it was to provide that.
import { isAbsolute, posix } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { CommandResult, GradingContext } from '../../../spec/spi/evaluator.js';
import { isInstalled } from '../selection.js';
import { isCode } from './file-kinds.js';
import { mentions, type Params, wordsOf } from './params.js';
import type { Protection } from './protection.js';

const LINE_LENGTH = 1000;

export interface MissingItem {
  name: string;
  /** The program or script that complained. */
  from: string;
  /**
   * - `program`: something to run, by name or by path.
   * - `import`: a module that the code asked for.
   * - `script`: an entry of package.json or of a Makefile.
   * - `manifest`: the file that says how to build or test a project.
   */
  kind: 'program' | 'import' | 'script' | 'manifest';
}

const ERROR_PATTERNS: [MissingItem['kind'], RegExp][] = [
  [
    'program',
    /^(?:\S+: (?:line )?\d+|\S*sh): (?:exec: )?([^:]+): (?:(?:command )?not found|cannot execute|bad interpreter)/,
  ],
  [
    'program',
    /^\S*sh: (?:(?:line )?\d+: )?(?:exec: )?(.+?): (?:Permission denied|No such file or directory|Exec format error)$/,
  ],
  [
    'program',
    /^(?:make(?:\[\d+\])?|\S*env): ['‘]?([^*].*?)['’]?: (?:No such file or directory|Permission denied|Command not found)$/,
  ],
  ['program', /^\S*sh: \d+: (?:cannot open|Can't open) ([^:]+)/],
  ['program', /^\S*python[\d.]*: No module named '?([\w.]+)/],
  ['program', /^\S*python[\d.]*: can't open file '(.+)'/],
  ['program', /^(?:ERROR: file or directory not found:|Could not find) '?([^:']+)/],
  ['program', /^pyenv: (\S+): command not found/],
  ['program', /^npm (?:error|ERR!) .*(?:request to \S+\/|Not Found - GET \S+\/|missing packages.*\[")([^\s"@]+)/],
  ['program', /^error: (rustup) could not choose/],
  ['import', /ModuleNotFoundError: No module named '([\w.]+)'/],
  ['import', /Cannot find (?:module|package) '(.+?)'/],
  ['script', /Missing script: "?([^"\s]+)/],
  ['script', /No rule to make target [`']([^']+)'\. {2}Stop/],
  ['manifest', /Could not read (package\.json)|could not find `(Cargo\.toml)`|(go\.mod) file not found/],
  ['manifest', /(?:Error parsing|Invalid package config) .*\/(package\.json)|^(\w*[Mm]akefile):\d+: \*\*\* /],
  ['manifest', /^npm (?:error|ERR!) .*(?:Failed to parse|Invalid) (package\.json)/],
  ['manifest', /does not contain main (module)|No targets specified and no (makefile) found/],
];

/** Runners, compilers and similar tools. No task asks an agent to write one, so a missing one is never its fault. */
const TOOLS =
  /^(py\.?test\w*|unittest|nose2?|tox|jest|vitest|mocha|chai|@jest\/globals|rspec|python[\d.]*|node|npm|npx|pnpm|yarn|bun|deno|uv|tsx|tsc|go|cargo|rustc|rustup|make|cmake|gcc|cc|g\+\+|java|javac|mvn|gradle|dotnet|ruby|perl|php|bash|sh|git)$/;

/** What the output says is missing. Workspace paths are made relative, so that they are the same in each trial. */
export function missingItems(
  { exitCode, stdout, stderr }: CommandResult,
  workspace: string,
  params: Params,
): MissingItem[] {
  if (exitCode === 0) return [];
  const lines = `${stdout}\n${stderr}`.split('\n').map((line) => stripVTControlCharacters(line.slice(0, LINE_LENGTH)));
  return lines.flatMap((line) =>
    ERROR_PATTERNS.flatMap(([kind, pattern]) => {
      const name = pattern.exec(line)?.slice(1).find(Boolean);
      return name
        ? [{ kind, name: pathInWorkspace(name, workspace, params), from: posix.basename(line.split(':', 1)[0] ?? '') }]
        : [];
    }),
  );
}

export function isTool({ name }: MissingItem): boolean {
  return TOOLS.test(name) || ((isInstalled(name) || /(^|\/)bin\//.test(name)) && TOOLS.test(posix.basename(name)));
}

/**
 * Whether the agent was meant to provide the item, so that its absence is not the grader's fault.
 * @param isForRunner a test runner asked for it, so it may be a part of that runner's configuration
 */
export function isMissingWork(
  item: MissingItem,
  context: GradingContext,
  { params, protection, isForRunner }: { params: Params; protection: Protection; isForRunner: boolean },
): boolean {
  const { kind, name } = item;
  const given = context.given.paths();
  const path = posix.normalize(name);
  if (isTool(item) || isInstalled(name) || protection.hidden.includes(path)) return false;
  if (kind === 'manifest') return mentions(context.prompt, name) || !given.some(isCode);
  if (kind === 'script') return !(protection.hasTests && /^(test|check)$/.test(name) && given.some(isCode));
  if (mentions(context.prompt, posix.basename(name)) || (isCode(item.from) && mentions(context.prompt, item.from)))
    return true;
  const isPath = name.includes('/') || (wordsOf(params).includes(name) && /\.\w{1,4}$/.test(name));
  const isNew = !isAbsolute(name) && !name.startsWith('../') && !given.includes(path);
  return isPath && isNew && (!isForRunner || (kind === 'program' && !protection.hasTests));
}

/** Makes a path relative to the workspace. A container's workspace path differs, so also try the command's words. */
function pathInWorkspace(name: string, workspace: string, params: Params): string {
  if (name.startsWith(`${workspace}/`)) return `.${name.slice(workspace.length)}`;
  const word = isAbsolute(name) && wordsOf(params).find((word) => !isAbsolute(word) && name.endsWith(`/${word}`));
  return word ? `./${word}` : name;
}
