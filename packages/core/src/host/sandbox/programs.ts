import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { orUndefined } from '../../system/errors.js';
import { isSystem, trace } from '../../system/files/links.js';
import { namesIn, pathAndParents, realPath, statOf } from '../../system/files/paths.js';
import { textOrEmpty } from '../../system/files/text.js';
import { programHeader } from '../../system/processes/startable.js';

const SCRIPT_HEAD_BYTES = 8192;
const MODULE = /\.([cm]?[jt]s|py)$/;
const SCRIPT = /\.([cm]?[jt]s|py|sh|bash|rb|pl|php|jar)$/;
const PROGRAM_FOLDERS = ['bin', 'sbin', 'shims', 'libexec'];
/** These distinguish an installation from a tool's folder of settings and logins that happens to have a `bin`. */
const INSTALLATION_MARKS = ['lib', 'libexec', 'pyvenv.cfg', 'conda-meta', 'installs'];
const PACKAGE_MARKS = ['package.json', 'pyproject.toml'];
/** Not scanned in full: they have thousands of programs, which need nothing outside the system's folders. */
const DISTRIBUTION = ['/usr/bin', '/usr/sbin', '/bin', '/sbin'];

/** A path in a script: absolute, or after a prefix that is assumed to be its folder, as in `$dir/../lib/x.js`. */
const MENTION = /([\w})]["']?)?(\/[\w.@+/-]+)/g;

/** The paths and symbolic links that programs need in order to start, found from how each is installed. */
export class Dependencies {
  readonly paths = new Set<string>();
  readonly links = new Map<string, string>();
  private readonly seen = new Set<string>();

  /**
   * @param isTooWide whether a folder must never be added whole, such as the user's home
   * @param searchPath where `#!/usr/bin/env` looks
   */
  constructor(
    private readonly isTooWide: (folder: string) => boolean,
    private readonly searchPath: readonly string[],
  ) {}

  /** Records the symbolic links along a path, for the sandbox to recreate, and returns the real path. */
  private follow(path: string): string | undefined {
    const route = trace(path);
    for (const [link, target] of route?.links ?? []) this.links.set(link, target);
    return route?.real;
  }

  private isNew(key: string): boolean {
    return !this.seen.has(key) && Boolean(this.seen.add(key));
  }

  /** Adds an explicitly requested path, even one that `isTooWide` would refuse. */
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

  /** Adds a folder of PATH, and what each of its programs needs. */
  addSearched(folder: string): void {
    const real = this.follow(folder);
    if (real === undefined || !this.isNew(real)) return;
    this.addInstallation(real);
    const linksOnly = DISTRIBUTION.includes(real);
    for (const entry of orUndefined(() => readdirSync(real, { withFileTypes: true })) ?? []) {
      const path = join(real, entry.name);
      if (!linksOnly || (entry.isSymbolicLink() && !isSystem(realPath(path)))) this.addProgram(path);
    }
  }

  /** Adds a program or a script, and what it needs. Any other path is skipped. */
  addProgram(path: string): void {
    if (!this.isNew(`program ${path}`)) return;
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
    const modules = pathAndParents(folder).findLast((dir) => basename(dir) === 'node_modules');
    this.add(modules ?? folder);
    // A container has the image's system node_modules, so the program's own package is added separately.
    const own = modules && isSystem(modules) && /^\/(@[^/]+\/)?[^/]+/.exec(folder.slice(modules.length));
    if (own) this.add(modules + own[0]);
    const prefix = dirname(folder);
    if (modules || !PROGRAM_FOLDERS.includes(basename(folder))) return;
    if (!INSTALLATION_MARKS.some((mark) => existsSync(join(prefix, mark)))) return;
    if (!this.add(prefix)) for (const name of ['lib', 'libexec']) this.add(join(prefix, name));
    const base = /^home *= *(\/.*)$/m.exec(textOrEmpty(join(prefix, 'pyvenv.cfg')))?.[1];
    const baseFolder = base && this.follow(base.trim());
    if (baseFolder) this.addInstallation(baseFolder);
  }

  /** A module imports from its own package, and from each node_modules above it. */
  private addPackage(folder: string): void {
    if (!this.isNew(`package ${folder}`) || folder.includes('/node_modules/')) return;
    const above = pathAndParents(folder);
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

  /** Adds a script's interpreter, and the programs that a wrapper or shim script runs. */
  private addMentioned(script: string, folder: string): void {
    const interpreter = /^#!\s*\S*\/env\s+(?:-\S+\s+)*(\S+)/.exec(script)?.[1];
    const found = interpreter && this.searchPath.map((dir) => join(dir, interpreter)).find(existsSync);
    if (found) this.addProgram(found);
    const text = /^#!.*\b(ba|da|z|k)?sh\b/.test(script) ? script : script.slice(0, script.indexOf('\n'));
    for (const [, prefixed, path = ''] of text.matchAll(MENTION)) this.addProgram(prefixed ? folder + path : path);
  }
}

function packagesIn(modules: string): string[] {
  return namesIn(modules)
    .filter((name) => !name.startsWith('.'))
    .flatMap((name) => (name.startsWith('@') ? namesIn(join(modules, name)).map((own) => join(name, own)) : name))
    .map((name) => join(modules, name));
}

/** The start of a script. Empty for a file that has no shebang, or cannot be read. */
function scriptHead(file: string): string {
  const head = programHeader(file, SCRIPT_HEAD_BYTES);
  return head.toString('latin1', 0, 2) === '#!' ? head.toString().replace(/\0.*/s, '') : '';
}
