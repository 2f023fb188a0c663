import { isAbsolute } from 'node:path';
import { FIXED_ROOT } from '../../system/files/folders.js';
import { containsPath, statOf } from '../../system/files/paths.js';
import { splitLines } from '../../system/text/lines.js';
import { type Call, descriptorPath, execLists, namesIn, stringsIn } from './calls.js';
import { type LaunchInfo, type Owner, Owners } from './owners.js';
import { Processes } from './processes.js';
import { TracedPaths } from './traced-paths.js';

const MAX_LINE_BYTES = 2 ** 24;
/** The memory limit for all kept paths and command lines, counting `ENTRY_BYTES` of overhead for each. */
const MAX_KEPT_BYTES = 2 ** 26;
const ENTRY_BYTES = 128;
const COMMAND_LINE_LENGTH = 500;

/** As strace writes a string. */
const inHex = (text: string): string => Buffer.from(text).toString('hex').replace(/../g, '\\x$&');

/** The state of a traced process. Its threads share it. */
interface Process {
  owner: Owner;
  by: string;
  /** The file that it runs. */
  program: string;
  cwd: string;
  /** Whether this process started the harness's program. False for its children. */
  isFirst: boolean;
  /** The files that the agent passed to the product as arguments. Opening one counts as the agent's read. */
  handed: ReadonlySet<string>;
}

/** A path that one of the agent's processes opened for reading, or tried to. */
export interface ObservedRead {
  /** Absolute, with links resolved as they were at that moment. */
  path: string;
  /** A folder is opened to list it. */
  kind: 'file' | 'folder';
  succeeded: boolean;
  /** The command line of the process. */
  by: string;
}

/** What `policy.observe: syscalls` saw, less what the harness and the product's commands opened for themselves. */
export interface Observation {
  reads: ObservedRead[];
  /** Why there may have been other reads. */
  gap: string | undefined;
  /** The symbolic links that the agent made, with their targets. They may be gone by now. */
  links: ReadonlyMap<string, string>;
  /** The files from which the agent's program was started. */
  given: ReadonlySet<string>;
}

/** Reads a trace as it is written, and keeps the agent's reads. */
export class Observer {
  private readonly paths = new TracedPaths();
  private readonly owners: Owners;
  private readonly reads = new Map<string, ObservedRead>();
  private readonly lines = splitLines((line, whole) => this.take(line, whole), MAX_LINE_BYTES);
  /** The trial's folder as the trace names it, and as this machine does. */
  private readonly roots: [inside: string, outside: string] | undefined;
  private readonly madeLinks = new Map<string, string>();
  private processes: Processes<Process> | undefined;
  private gap: string | undefined;
  private started = false;
  private keptBytes = 0;

  constructor(
    private readonly launch: LaunchInfo,
    private readonly redact: (text: string) => string,
  ) {
    this.owners = new Owners(launch, this.paths);
    if (launch.movedRoot) this.paths.links.set(FIXED_ROOT, launch.movedRoot);
    this.roots = launch.movedRoot ? [inHex(`${FIXED_ROOT}/`), inHex(`${launch.movedRoot}/`)] : undefined;
  }

  begin(pid: number): void {
    const first: Process = {
      owner: 'launcher',
      by: '',
      program: '',
      cwd: this.launch.workspace,
      isFirst: false,
      handed: new Set(),
    };
    this.processes = new Processes(pid, {
      first,
      inherit([parent, ...others], isThread) {
        if (parent && isThread) return parent;
        const isSure = parent && others.every(({ owner }) => owner === parent.owner);
        return { ...(parent ?? first), isFirst: false, ...(!isSure && { owner: 'agent' }) };
      },
      called: (process, call) => this.called(process, call),
    });
  }

  push(chunk: Buffer): void {
    this.lines.push(chunk);
  }

  end(): Observation {
    this.lines.end();
    this.processes?.flush();
    if (!this.started) this.gap ??= 'the trace does not show the start of the agent';
    if (!this.processes?.sawEnd) this.gap ??= 'the trace ended before the agent did';
    return { reads: [...this.reads.values()], gap: this.gap, links: this.madeLinks, given: this.owners.given };
  }

  private take(line: string, whole: boolean): void {
    if (whole) this.processes?.push(this.roots ? line.replaceAll(...this.roots) : line);
    else this.gap ??= 'a line of the trace was too long to read';
  }

  private called(process: Process, call: Call): void {
    const { name, args, succeeded } = call;
    if (succeeded === undefined) return;
    if (args.startsWith('AT_FDCWD<')) process.cwd = descriptorPath(args) ?? process.cwd;
    if (/^(open|creat)/.test(name)) this.opened(process, call);
    else if (/^(link|rename)/.test(name)) this.renamed(process, call);
    else if (!succeeded) return;
    else if (name.startsWith('exec')) this.executed(process, call);
    else if (name.startsWith('getdents')) this.record(process, descriptorPath(args), 'folder', true);
    else if (name === 'chdir') process.cwd = this.pathsOf(process, args, true)[0] ?? process.cwd;
    else if (name === 'fchdir') process.cwd = descriptorPath(args) ?? process.cwd;
    else if (name.startsWith('symlink')) this.linked(process, call);
    else if (name.startsWith('unlink')) this.unlinked(process, call);
    else if (process.owner === 'agent') this.rearranged(process, call);
  }

  private pathsOf({ cwd }: Process, args: string, follow: boolean): string[] {
    return namesIn(args).map(({ folder = cwd, name }) =>
      this.paths.resolve(isAbsolute(name) ? name : `${folder}/${name}`, { follow, cwd }),
    );
  }

  private opened(process: Process, { name, args, succeeded = false, result }: Call): void {
    const isAgent = process.owner === 'agent';
    if ((!isAgent && process.handed.size === 0) || args.includes('O_PATH')) return;
    const isFolder = args.includes('O_DIRECTORY');
    // A folder is read when it is listed. Programs also open one only to work in it.
    if (succeeded && isFolder) return;
    const path = (succeeded ? descriptorPath(result) : undefined) ?? this.pathsOf(process, args, true)[0];
    const isWriteOnly = name === 'creat' || /O_WRONLY|O_TRUNC|O_CREAT\|O_EXCL|O_TMPFILE/.test(args);
    if (succeeded && path && (isWriteOnly || args.includes('O_RDWR'))) this.made(process, path);
    if (!isWriteOnly && (succeeded || path)) this.record(process, path, isFolder ? 'folder' : 'file', succeeded);
  }

  /** Counts a rename or a hard link as a read, since a later open does not show where the file came from. */
  private renamed(process: Process, { name, args, succeeded = false }: Call): void {
    const [source, destination] = this.pathsOf(process, args, false);
    if (source === undefined || destination === undefined) {
      if (succeeded) this.record(process, undefined, 'file', true);
      return;
    }
    const from = args.includes('AT_SYMLINK_FOLLOW') ? this.paths.resolve(source, process) : source;
    if (succeeded && from.startsWith('/proc/') && process.owner === 'agent') {
      this.gap ??= `a file was linked by its descriptor, by: ${process.by}`;
    }
    const moves = [{ from, to: destination }];
    if (args.includes('RENAME_EXCHANGE')) moves.push({ from: destination, to: from });
    const { links } = this.paths;
    for (const { from, to } of moves) {
      const target = links.get(from);
      if (target === undefined) this.record(process, from, 'file', succeeded);
      if (!succeeded) continue;
      this.made(process, to);
      links.delete(to);
      if (target === undefined) this.moved(process, from, to);
      else if (this.hasRoom(to + target)) links.set(to, target);
      if (name.startsWith('rename')) links.delete(from);
    }
  }

  private moved({ owner }: Process, from: string, to: string): void {
    const origin = this.paths.original(from);
    if (owner !== 'agent' || this.launch.writable.some((folder) => containsPath(folder, origin))) return;
    if (this.hasRoom(to + origin)) this.paths.origins.set(to, origin);
  }

  private linked(process: Process, { args }: Call): void {
    const [target] = stringsIn(args);
    const path = this.pathsOf(process, args, false)[1];
    if (target === undefined || path === undefined || process.owner !== 'agent') return;
    if (this.hasRoom(path + target)) for (const links of [this.paths.links, this.madeLinks]) links.set(path, target);
    this.made(process, path);
  }

  private unlinked(process: Process, { args }: Call): void {
    if (this.paths.links.size > 0) this.paths.links.delete(this.pathsOf(process, args, false)[0] ?? '');
  }

  private executed(process: Process, { args }: Call): void {
    const [path = ''] = this.pathsOf(process, args.split('[', 1).join(), false);
    const { cwd, owner: before } = process;
    const file = path === '/proc/self/exe' ? process.program : this.paths.resolve(path, { cwd });
    const exec = { ...execLists(args), path, file, cwd };
    const { owner, handed } = this.owners.after(before, exec, process.isFirst);
    if (before === 'launcher' && owner !== before) {
      this.started = true;
      process.isFirst = true;
    }
    process.owner = owner;
    process.program = file;
    // Redact before truncating, or a cut secret would be missed. The copy lets the full string be freed.
    process.by = Buffer.from(this.redact(exec.words.join(' ')).slice(0, COMMAND_LINE_LENGTH)).toString();
    if (handed) {
      const named = handed.flatMap((word) => [word, word.slice(word.indexOf('=') + 1)]);
      process.handed = new Set(named.map((word) => this.paths.resolve(word, { cwd })));
    }
    // Running a file counts as reading it, unless the harness started it.
    if (owner === 'agent' && before !== 'harness' && path) this.record(process, file, 'file', true);
  }

  /** Handles the calls by which a process can open files under other names, or escape the tracer. */
  private rearranged(process: Process, { name, args }: Call): void {
    const [from, to] = name === 'mount' && /MS_BIND|MS_MOVE/.test(args) ? this.pathsOf(process, args, true) : [];
    if (args.includes('MS_REMOUNT')) return;
    if (from && to) this.moved(process, from, to);
    const isOverlay = name === 'mount' && stringsIn(args).includes('overlay');
    if (isOverlay || name === 'move_mount' || name === 'pivot_root') {
      this.gap ??= `files were mounted under other names, by: ${process.by}`;
    }
    if (/CLONE_UNTRACED|SECCOMP_FILTER_FLAG_NEW_LISTENER/.test(args)) {
      this.gap ??= `system calls were taken from the tracer, by: ${process.by}`;
    }
  }

  private made({ owner }: Process, path: string): void {
    if (owner === 'agent' && !this.owners.made.has(path) && this.hasRoom(path)) this.owners.made.add(path);
  }

  private record(process: Process, opened: string | undefined, kind: ObservedRead['kind'], succeeded: boolean): void {
    const { owner, by, handed } = process;
    if (owner !== 'agent' && !(kind === 'file' && opened && handed.has(opened))) return;
    if (opened === undefined) this.gap ??= `strace could not tell which file was opened, by: ${by}`;
    // A pipe or a socket has no path.
    if (!opened?.startsWith('/')) return;
    const path = this.paths.original(opened);
    const key = `${kind} ${succeeded} ${path}`;
    if (this.reads.has(key) || this.owners.given.has(path)) return;
    if (succeeded && kind === 'file' && statOf(opened)?.isDirectory()) return;
    if (this.hasRoom(key + path + by)) this.reads.set(key, { path, kind, succeeded, by });
  }

  private hasRoom(entry: string): boolean {
    this.keptBytes += ENTRY_BYTES + entry.length;
    if (this.keptBytes <= MAX_KEPT_BYTES) return true;
    this.gap ??= 'the agent touched more files than can be recorded';
    return false;
  }
}
