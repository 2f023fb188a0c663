import { basename, dirname } from 'node:path';
import { BenchError, realPath, runGit, statOf } from '@bench/core/system';

/** A git repository, which is only read. It uses plumbing commands, so that none of the user's settings apply. */
export class Repository {
  private constructor(
    /** Its top folder. */
    readonly dir: string,
    readonly gitDir: string,
  ) {}

  /** @throws BenchError when the folder is not the top of a repository */
  static async open(path: string): Promise<Repository> {
    if (/^([a-z+]+:\/\/|[\w.-]+@[\w.-]+:)/.test(path))
      throw new BenchError(`${path} is an address, and bench fetches nothing. Clone it, and name the folder.`);
    if (!statOf(path)?.isDirectory()) throw new BenchError(`${path} is not a folder.`);
    const dir = realPath(path);
    const ask = ['-c', 'safe.directory=*', 'rev-parse', '--absolute-git-dir'];
    const { exitCode, stdout } = await runGit(dir, ask, { env: { GIT_CEILING_DIRECTORIES: dirname(dir) } });
    if (exitCode !== 0)
      throw new BenchError(`${path} is not the top folder of a git repository. Name the folder that holds .git.`);
    return new Repository(dir, new TextDecoder().decode(stdout).replace(/\n$/, ''));
  }

  get name(): string {
    return basename(this.dir).replace(/\.git$/, '');
  }

  /** What a command prints. Undefined when it fails, as a search does that finds nothing. */
  async find(...args: string[]): Promise<string | undefined> {
    const { exitCode, text } = await this.run(args);
    return exitCode === 0 ? text : undefined;
  }

  /** @throws when the command fails */
  async ask(...args: string[]): Promise<string> {
    const { exitCode, text, error } = await this.run(args);
    if (exitCode !== 0) throw new Error(`git ${args[0]} failed: ${error}`);
    return text;
  }

  async lines(...args: string[]): Promise<string[]> {
    return (await this.ask(...args)).split('\n').filter(Boolean);
  }

  async commitOf(name: string): Promise<string | undefined> {
    return (await this.find('rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`))?.trim();
  }

  async filesAt(commit: string): Promise<string[]> {
    return (await this.ask('ls-tree', '-r', '-z', '--name-only', commit)).split('\0').filter(Boolean);
  }

  /** Empty when the commit has no such file. */
  async textAt(commit: string, path: string): Promise<string> {
    return (await this.find('cat-file', 'blob', `${commit}:${path}`)) ?? '';
  }

  private async run(args: string[]): Promise<{ exitCode?: number; text: string; error: string }> {
    const settings = ['--literal-pathspecs', '-c', 'i18n.logOutputEncoding=UTF-8', '-c', 'core.quotePath=false'];
    const { exitCode, stdout, error } = await runGit(this.gitDir, [`--git-dir=${this.gitDir}`, ...settings, ...args]);
    return { exitCode, text: new TextDecoder().decode(stdout), error };
  }
}
