import { basename, resolve } from 'node:path';
import which from 'which';
import { containsPath, realPath, statOf } from '../../system/files/paths.js';
import type { TracedPaths } from './traced-paths.js';

/** Whose work a process does. `launcher`: what bench puts before the program, such as the sandbox. */
export type Owner = 'launcher' | 'harness' | 'product' | 'agent';

/** With these, a program runs code of the caller's choice. */
const LOADER_VARIABLE =
  /^(LD_(PRELOAD|AUDIT|LIBRARY_PATH)|GCONV_PATH|NODE_(OPTIONS|PATH)|BUN_OPTIONS|PYTHON(PATH|HOME|STARTUP|INSPECT|USERBASE)|BASH_ENV|BASH_FUNC_[^=]*|ENV|ZDOTDIR|PERL5(OPT|LIB|DB)|PERLLIB|RUBY(OPT|LIB)|(JAVA_TOOL|_JAVA|JDK_JAVA)_OPTIONS|CLASSPATH|PHPRC|PHP_INI_SCAN_DIR|DOTNET_STARTUP_HOOKS)=./s;
/** Agents set these out of habit, and they load nothing. */
const HARMLESS_NODE_OPTIONS = /^NODE_OPTIONS=( *--(no-warnings|no-deprecation|max-old-space-size=\d+))+ *$/;
const INTERPRETER = /^((ba|da|z|k)?sh|node|bun|python[\d.]*|ruby|perl|php)$/;

/** How a trial starts its agent. */
export interface LaunchInfo {
  program: string;
  args: readonly string[];
  env: Record<string, string>;
  workspace: string;
  /** The trial's folder, where the sandbox shows it at the fixed path. */
  movedRoot?: string;
  /** The folders that the agent can write to. */
  writable: string[];
  /** The names of the programs that the harness starts for itself. Undefined where the program is the agent. */
  helpers: readonly string[] | undefined;
  /** Files that the task tells the harness to run. */
  named: readonly string[];
  /** How the product's commands begin. */
  commands: string[][];
}

interface Exec {
  /** As the caller wrote it, made absolute, with no link followed at its end. */
  path: string;
  file: string;
  words: string[];
  variables: string[] | undefined;
  cwd: string;
}

interface ProductCommand {
  file: string;
  /** Each with the file that it names, if it names one. */
  words: { text: string; file: string | undefined }[];
}

/** Decides, each time a process starts a program, whose work it does from then on. The default is the agent. */
export class Owners {
  /** The files that the agent's processes wrote, linked or moved into place. */
  readonly made = new Set<string>();
  /** The files that must be read for the agent to start at all. They do not count as its reads. */
  readonly given: Set<string>;
  private readonly commands: ProductCommand[];
  private readonly program: string;

  constructor(
    private readonly launch: LaunchInfo,
    private readonly paths: TracedPaths,
  ) {
    const { program, args, workspace, named } = launch;
    const script = INTERPRETER.test(basename(program)) ? args.filter((word) => !word.startsWith('-')).slice(0, 1) : [];
    this.given = new Set([program, ...script, ...named].flatMap((word) => fileAt(workspace, word) ?? []));
    this.program = realPath(program);
    this.commands = launch.commands.flatMap((command) => this.formsOf(command));
  }

  /** `handed`: the words that the agent gave the product, after its command. */
  after(owner: Owner, exec: Exec, isFirstProcess: boolean): { owner: Owner; handed?: string[] } {
    const { program, args, helpers } = this.launch;
    // The launcher runs a shell too, so the program's file alone does not identify the launch.
    const isLaunch = exec.words[0] === program && exec.words.length === args.length + 1;
    if (owner === 'launcher' && !isLaunch) return { owner };
    if (owner === 'launcher' && helpers) return { owner: 'harness' };
    if (owner === 'product') return { owner: this.isMade(exec) ? 'agent' : owner };
    if (owner === 'harness' && !this.isMade(exec) && !this.isWritable(exec.file)) {
      // A wrapper script may exec the harness, and a harness may start its own program as a helper.
      const isHelper = [exec.path, exec.file].some((path) => helpers?.includes(basename(path)));
      if (isFirstProcess || isHelper || exec.file === this.program) return { owner };
    }
    const command = this.commands.find((candidate) => this.starts(candidate, exec));
    if (!command || this.loadsCode(exec)) return { owner: 'agent' };
    return { owner: 'product', handed: exec.words.slice(1 + command.words.length) };
  }

  /** The forms of a product command: as written and, for `INTERPRETER SCRIPT`, the script run directly. */
  private formsOf([program = '', ...rest]: string[]): ProductCommand[] {
    const { workspace, env } = this.launch;
    const found = program.includes('/') ? program : which.sync(program, { path: env.PATH, nothrow: true });
    const words = rest.map((text) => ({ text, file: fileAt(workspace, text) }));
    const script = INTERPRETER.test(basename(program)) ? words[0]?.file : undefined;
    return [
      ...(found ? [{ file: realPath(resolve(workspace, found)), words }] : []),
      ...(script ? [{ file: script, words: words.slice(1) }] : []),
    ];
  }

  private starts({ file, words }: ProductCommand, exec: Exec): boolean {
    if (!this.isSameProgram(file, exec) || this.made.has(exec.file)) return false;
    return words.every((word, index) => {
      const given = exec.words[index + 1];
      if (given === undefined || word.file === undefined) return given === word.text;
      return this.paths.resolve(given, exec) === word.file && !this.made.has(word.file);
    });
  }

  /** A login shell has a PATH of its own, and may find another installation of the same interpreter. */
  private isSameProgram(file: string, exec: Exec): boolean {
    if (exec.file === file) return true;
    const family = (path: string) => basename(path).replace(/[\d.]+$/, '');
    return INTERPRETER.test(basename(file)) && family(file) === family(exec.file) && !this.isWritable(exec.file);
  }

  private loadsCode({ variables }: Exec): boolean {
    const isInherited = (variable: string): boolean => {
      const name = variable.slice(0, variable.indexOf('='));
      return variable === `${name}=${this.launch.env[name]}`;
    };
    const loads = (variable: string) => LOADER_VARIABLE.test(variable) && !HARMLESS_NODE_OPTIONS.test(variable);
    return variables?.some((variable) => loads(variable) && !isInherited(variable)) ?? true;
  }

  private isMade({ path, file }: Exec): boolean {
    return this.made.has(path) || this.made.has(file);
  }

  private isWritable(file: string): boolean {
    return this.launch.writable.some((folder) => containsPath(folder, file));
  }
}

function fileAt(folder: string, word: string): string | undefined {
  const path = resolve(folder, word);
  return statOf(path)?.isFile() ? realPath(path) : undefined;
}
