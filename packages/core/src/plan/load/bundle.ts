import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import { bundleSchema } from '../../spec/schema/bundle.js';
import { keyOf } from '../../system/data/key-path.js';
import { readYaml } from '../../system/data/yaml.js';
import { messageOf, type Problem } from '../../system/errors.js';
import { isInside, realPath, statOf, suggestPath, userPath } from '../../system/files/paths.js';
import { sha256 } from '../../system/text/digest.js';
import { checkDocument } from './document.js';

const MAX_ENTRIES = 10_000;
const MAX_MIB = 64;
const LAYER = 'instruction bundle';

export const BUNDLE_DIR = '.agent/skills';

export interface BundleFile {
  /** A regular file, with its links resolved. */
  source: string;
  /** Under `BUNDLE_DIR`. */
  destination: string;
  executable: boolean;
  sha256: string;
}

export interface Bundle {
  /** Sorted by destination. */
  files: BundleFile[];
  /** The hash of the files' destinations, bytes and executable bits. */
  sha256: string;
}

/** What is wrong with one entry of `files`. */
class EntryFault extends Error {
  constructor(
    readonly key: 'source' | 'destination',
    message: string,
    readonly fix?: string,
    readonly kind: Problem['kind'] = 'invalid',
  ) {
    super(message);
  }
}

/** Sources must lie in the bundle's own folder or in one of `roots`. */
export function loadBundle(file: string, roots: readonly string[], problems: Problem[]): Bundle {
  const yaml = readYaml(file, problems);
  const dir = dirname(file);
  const document = yaml && checkDocument(yaml, dir, { schema: bundleSchema, layerOf: () => LAYER }, problems);
  const contents = new Contents([...new Set([dir, ...roots].map(realPath))]);
  document?.value.files.forEach(({ source, destination }, index) => {
    try {
      contents.add(source, userPath(dir, source), destination);
    } catch (error) {
      const { key, kind, message, fix } =
        error instanceof EntryFault ? error : new EntryFault('source', `cannot be read: ${messageOf(error)}`);
      const path = ['files', index, key];
      problems.push({ kind, file, line: document.lineOf?.(path), key: keyOf(path), layer: LAYER, message, fix });
    }
  });
  const files = contents.files.sort((one, other) => (one.destination < other.destination ? -1 : 1));
  return { files, sha256: sha256(JSON.stringify(files.map((one) => [one.destination, one.executable, one.sha256]))) };
}

class Contents {
  readonly files: BundleFile[] = [];
  /** Keyed by lower-case path, since some file systems ignore letter case. */
  private readonly taken = new Map<string, 'file' | 'folder'>();
  private entries = 0;
  private bytes = 0;

  constructor(private readonly roots: readonly string[]) {}

  add(written: string, source: string, destination: string): void {
    const target = underBundleDir(destination);
    this.confine(source);
    const stats = statOf(source);
    if (!stats) throw new EntryFault('source', `"${written}" does not exist`, suggestPath(written, source));
    const intoFolder = stats.isFile() && (target === '.' || target.endsWith('/'));
    const before = this.files.length;
    this.walk(source, intoFolder ? posix.join(target, basename(source)) : target, []);
    if (this.files.length === before) throw new EntryFault('source', `"${written}" holds no file`);
  }

  private confine(path: string): string {
    const real = realPath(path);
    if (this.roots.some((root) => isInside(root, real))) return real;
    const how = real === path ? 'is' : `leads to ${real},`;
    const message = `${path} ${how} outside the bundle's folder, the project and policy.root`;
    throw new EntryFault('source', message, `keep it inside ${this.roots.join(' or ')}`, 'security');
  }

  private walk(path: string, destination: string, above: readonly string[]): void {
    const source = realpathSync.native(this.confine(path));
    const stats = statOf(source);
    this.bytes += stats?.isFile() ? stats.size : 0;
    if (++this.entries > MAX_ENTRIES || this.bytes > MAX_MIB * 2 ** 20)
      throw new EntryFault('source', `takes the bundle past its limit of ${MAX_ENTRIES} entries or ${MAX_MIB} MiB`);
    if (above.includes(source)) throw new EntryFault('source', `${path} links to a folder that holds it`);
    if (stats?.isDirectory()) {
      for (const name of readdirSync(source).filter((name) => name !== '.git'))
        this.walk(join(source, name), posix.join(destination, name), [...above, source]);
    } else if (stats?.isFile()) {
      this.claim(destination, 'file');
      const executable = Boolean(stats.mode & 0o100);
      this.files.push({ source, destination, executable, sha256: sha256(readFileSync(source)) });
    } else throw new EntryFault('source', `${path} is neither a file nor a folder`);
  }

  private claim(path: string, type: 'file' | 'folder'): void {
    const earlier = this.taken.get(path.toLowerCase());
    if (earlier && (earlier === 'file' || type === 'file'))
      throw new EntryFault('destination', `"${path}" collides with an earlier ${earlier}`, 'give each its own path');
    this.taken.set(path.toLowerCase(), type);
    if (path.includes('/')) this.claim(posix.dirname(path), 'folder');
  }
}

/** A destination may also be written from the top of the workspace. */
function underBundleDir(written: string): string {
  const normal = posix.normalize(written);
  const whole = posix.join(/^(\.\/)?\.agent\//.test(written) ? '' : BUNDLE_DIR, normal);
  if (!/^~?\//.test(normal) && `${whole}/`.startsWith(`${BUNDLE_DIR}/`))
    return whole.slice(BUNDLE_DIR.length + 1) || '.';
  const fix = 'write a relative path that stays inside';
  throw new EntryFault('destination', `"${written}" leaves ${BUNDLE_DIR}/`, fix, 'security');
}
