import { closeSync, type Dirent, existsSync, openSync, readdirSync, readFileSync, readSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isSystem, lineage, trace } from '../../system/files/links.js';
import { namesIn } from '../../system/files/paths.js';
import { statOf } from '../../system/files/text.js';
import { realPath } from '../../system/files/workspace.js';

const SCRIPT_HEAD_BYTES = 8192;
const MODULE = /\.([cm]?[jt]s|py)$/;
const SCRIPT = /\.([cm]?[jt]s|py|sh|bash|rb|pl|php|jar)$/;
const PROGRAM_FOLDERS = ['bin', 'sbin', 'shims', 'libexec'];
/** These tell an installation from a tool's folder of settings and logins that happens to have a `bin`. */
const INSTALLATION_MARKS = ['lib', 'libexec', 'pyvenv.cfg', 'conda-meta', 'installs'];
const PACKAGE_MARKS = ['package.json', 'pyproject.toml'];
/** Thousands of files, and a distribution's own need nothing from outside the system's folders. */
const DISTRIBUTION = ['/usr/bin', '/usr/sbin', '/bin', '/sbin'];

/** A path in a script: whole, or after something that is taken for the script's folder, as in `$dir/../lib/x.js`. */
const MENTION = /([\w})]["']?)?(\/[\w.@+/-]+)/g;

/** What programs need in order to start, found by looking at how each is installed. */
export class Dependencies {
  readonly paths = new Set<string>();
  readonly links = new Map<string, string>();
  private readonly seen = new Set<string>();

  /**
   * @param isTooWide tells a folder that no program may bring along whole, such as the user's home
   * @param searchPath where `#!/usr/bin/env` looks
   */
  constructor(
    private readonly isTooWide: (folder: string) => boolean,
    private readonly searchPath: readonly string[],
  ) {}

  /** Makes a path lead where it does outside, and gives that place. */
  private follow(path: string): string | undefined {
    const route = trace(path);
    for (const [link, target] of route?.links ?? []) this.links.set(link, target);
    return route?.real;
  }

  private isNew(key: string): boolean {
    return !this.seen.has(key) && Boolean(this.seen.add(key));
  }

  /** A path that is asked for outright, however wide. */
  grant(path: string): void {
    const real = this.follow(path);
    if (real !== undefined) this.paths.add(real);
  }

  /** False when the path is missing or too wide. */
  add(path: string): boolean {
    const real = this.follow(path);
    if (real === undefined || this.isTooWide(real)) return false;
    this.paths.add(real);
    return true;
  }

  /** A folder on PATH, with all of its programs. */
  addSearched(folder: string): void {
    const real = this.follow(folder);
    if (real === undefined || !this.isNew(real)) return;
    this.addInstallation(real);
    const linksOnly = DISTRIBUTION.includes(real);
    for (const entry of entriesOf(real)) {
      const path = join(real, entry.name);
      if (!linksOnly || (entry.isSymbolicLink() && !isSystem(realPath(path)))) this.addProgram(path);
    }
  }

  /** Anything but a program or a script is passed over. */
  addProgram(path: string): void {
    const stats = statOf(path);
    if (!stats?.isFile() || !(stats.mode & 0o111 || SCRIPT.test(path))) return;
    const real = this.follow(path);
    if (real === undefined) return;
    // A virtual environment's Python is a link, and finds its packages from where the link is.
    const folder = this.follow(dirname(path));
    if (folder && PROGRAM_FOLDERS.includes(basename(folder))) this.addInstallation(folder);
    if (!this.isNew(real)) return;
    this.paths.add(real);
    this.addInstallation(dirname(real));
    const script = scriptHead(real);
    if (MODULE.test(real) || /^#!.*\bnode\b/.test(script)) this.addPackage(dirname(real));
    if (!DISTRIBUTION.includes(dirname(real))) this.addMentioned(script, dirname(real));
  }

  private addInstallation(folder: string): void {
    if (!this.isNew(`installation ${folder}`)) return;
    const modules = lineage(folder).findLast((dir) => basename(dir) === 'node_modules');
    this.add(modules ?? folder);
    // For a container, which has the system's own node_modules from its image.
    const own = modules && isSystem(modules) && /^\/(@[^/]+\/)?[^/]+/.exec(folder.slice(modules.length));
    if (own) this.add(modules + own[0]);
    const prefix = dirname(folder);
    if (modules || !PROGRAM_FOLDERS.includes(basename(folder))) return;
    if (!INSTALLATION_MARKS.some((mark) => existsSync(join(prefix, mark)))) return;
    if (!this.add(prefix)) for (const name of ['lib', 'libexec']) this.add(join(prefix, name));
    const base = /^home *= *(\/.*)$/m.exec(textOf(join(prefix, 'pyvenv.cfg')))?.[1];
    const baseFolder = base && this.follow(base.trim());
    if (baseFolder) this.addInstallation(baseFolder);
  }

  /** A module imports from its own package, and from each node_modules above it. */
  private addPackage(folder: string): void {
    if (!this.isNew(`package ${folder}`) || folder.includes('/node_modules/')) return;
    const above = lineage(folder);
    const root = above.find((dir) => PACKAGE_MARKS.some((mark) => existsSync(join(dir, mark))));
    if (root) this.add(root);
    for (const dir of above) {
      const modules = join(dir, 'node_modules');
      if (!this.isNew(`modules ${modules}`) || !this.add(modules)) continue;
      for (const linked of packagesIn(modules)) {
        const real = this.follow(linked);
        if (real) this.addPackage(real);
      }
    }
  }

  /** The interpreter of a script, and what a wrapper or a shim hands over to. */
  private addMentioned(script: string, folder: string): void {
    const interpreter = /^#!\s*\S*\/env\s+(?:-\S+\s+)*(\S+)/.exec(script)?.[1];
    const found = interpreter && this.searchPath.map((dir) => join(dir, interpreter)).find(existsSync);
    if (found) this.addProgram(found);
    const text = /^#!.*\b(ba|da|z|k)?sh\b/.test(script) ? script : script.slice(0, script.indexOf('\n'));
    for (const [, prefixed, path = ''] of text.matchAll(MENTION)) this.addProgram(prefixed ? folder + path : path);
  }
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function packagesIn(modules: string): string[] {
  return namesIn(modules)
    .filter((name) => !name.startsWith('.'))
    .flatMap((name) => (name.startsWith('@') ? namesIn(join(modules, name)).map((own) => join(name, own)) : name))
    .map((name) => join(modules, name));
}

function textOf(file: string): string {
  return statOf(file)?.isFile() ? readFileSync(file, 'utf8') : '';
}

/** Empty for a file that is no script, or cannot be read. */
function scriptHead(file: string): string {
  const head = Buffer.allocUnsafe(SCRIPT_HEAD_BYTES);
  try {
    const descriptor = openSync(file, 'r');
    const length = readSync(descriptor, head);
    closeSync(descriptor);
    return head.toString('latin1', 0, Math.min(2, length)) === '#!' ? head.toString('utf8', 0, length) : '';
  } catch {
    return '';
  }
}
