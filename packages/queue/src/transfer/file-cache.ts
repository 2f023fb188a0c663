import { chmod, link, mkdir, symlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { BenchError, messageOf, removeFolder, sha256 } from '@bench/core/system';
import { archivedBytesOf, type Member, unpackArchive } from './archive.js';
import type { Layout } from './format.js';
import { MAX_BLOB_BYTES } from './limits.js';

/** A tree costs little beyond its folders, since its files are hard links to unpacked blobs. */
const MAX_TREES = 1000;

/** A `Layout` built on the worker's disk. A tree that is evicted and built again is a new object. */
export interface Tree {
  dir: string;
  layout: Layout;
  /** Maps a path on the coordinator to its copy in this tree. */
  place(path: string): string;
  /** Maps each path of this tree in a text back to the coordinator's path. */
  original(text: string): string;
  gitDir: string;
  /** In a replay: the part of the stored run that was sent. */
  runDir: string;
}

interface TreeEntry {
  tree: Promise<Tree>;
  users: number;
  blobs: Set<string>;
}

interface BlobEntry {
  members: Promise<Member[]>;
  bytes: number;
  trees: number;
}

/** Fetches and unpacks each blob once, and evicts the least recently used trees. No other process uses `dir`. */
export class FileCache {
  /** The least recently used comes first. */
  private readonly trees = new Map<string, TreeEntry>();
  private readonly blobs = new Map<string, BlobEntry>();
  private bytes = 0;

  constructor(
    private readonly dir: string,
    private readonly fetch: (hash: string) => Promise<Buffer>,
    private readonly maxBytes: number,
  ) {}

  /** The tree is not evicted while `work` runs. If building it fails, the next call tries again. */
  async withTree<Result>(hash: string, work: (tree: Tree) => Promise<Result>): Promise<Result> {
    const blobs = new Set<string>();
    const entry = this.trees.get(hash) ?? { tree: this.layOut(hash, blobs), users: 0, blobs };
    this.trees.delete(hash);
    this.trees.set(hash, entry);
    entry.users++;
    try {
      const tree = await entry.tree.catch((error) => {
        if (this.trees.get(hash) === entry) this.remove(hash, entry);
        throw error;
      });
      return await work(tree);
    } finally {
      entry.users--;
      this.trim();
    }
  }

  private trim(): void {
    for (const [hash, entry] of this.trees) {
      if (this.bytes <= this.maxBytes && this.trees.size <= MAX_TREES) return;
      if (entry.users === 0) this.remove(hash, entry);
    }
  }

  private remove(hash: string, { blobs }: TreeEntry): void {
    this.trees.delete(hash);
    removeFolder(this.treeDir(hash));
    for (const name of blobs) {
      const blob = this.blobs.get(name);
      if (!blob || --blob.trees > 0) continue;
      this.blobs.delete(name);
      this.bytes -= blob.bytes;
      removeFolder(this.blobDir(name));
    }
  }

  private treeDir(hash: string): string {
    // A short name, because the coordinator's absolute paths are appended to it.
    return join(this.dir, 'trees', sha256(hash).slice(0, 16));
  }

  private blobDir(hash: string): string {
    return join(this.dir, 'blobs', sha256(hash));
  }

  private async verified(hash: string): Promise<Buffer> {
    const blob = await this.fetch(hash);
    if (sha256(blob) !== hash) throw new BenchError(`the task's files arrived damaged: ${hash} has another hash`);
    return blob;
  }

  private async layOut(hash: string, used: Set<string>): Promise<Tree> {
    const layout: Layout = JSON.parse((await this.verified(hash)).toString());
    const dir = this.treeDir(hash);
    const place = (path: string): string => join(dir, 'files', join('/', path));
    const gitDir = join(dir, 'repository.git');
    const wanted = layout.parts.map(({ path, blob }) => ({ top: place(path), blob }));
    if (layout.repository) wanted.push({ top: gitDir, blob: layout.repository });
    const runDir = join(dir, 'run');
    if (layout.recordings) wanted.push({ top: join(runDir, layout.recordings.path), blob: layout.recordings.blob });

    const folders: [path: string, mode: number][] = [];
    for (const { top, blob } of wanted) {
      const members = await this.unpacked(blob, used);
      await mkdir(dirname(top), { recursive: true });
      for (const { path, type, mode } of members) {
        if (type === 'File') await link(join(this.blobDir(blob), path), join(top, path));
        else await mkdir(join(top, path)).then(() => folders.push([join(top, path), mode]));
      }
    }
    for (const { path, target, travels } of layout.links) {
      await mkdir(dirname(place(path)), { recursive: true });
      await symlink(travels ? place(target) : target, place(path));
    }
    for (const [path, mode] of folders.reverse()) await chmod(path, mode);
    const prefix = join(place('/'), '/');
    return { dir, layout, place, original: (text) => text.replaceAll(prefix, '/'), gitDir, runDir };
  }

  private unpacked(hash: string, used: Set<string>): Promise<Member[]> {
    const entry = this.blobs.get(hash) ?? { members: this.unpack(hash), bytes: 0, trees: 0 };
    this.blobs.set(hash, entry);
    if (!used.has(hash)) entry.trees++;
    used.add(hash);
    return entry.members.then((members) => {
      const bytes = members.reduce((sum, member) => sum + archivedBytesOf(member), 0);
      this.bytes += bytes - entry.bytes;
      entry.bytes = bytes;
      return members;
    });
  }

  private async unpack(hash: string): Promise<Member[]> {
    const archive = await this.verified(hash);
    await mkdir(join(this.dir, 'blobs'), { recursive: true, mode: 0o700 });
    return unpackArchive(archive, this.blobDir(hash), MAX_BLOB_BYTES).catch((cause) => {
      throw new BenchError(`the task's files cannot be unpacked: ${messageOf(cause)}`, { cause });
    });
  }
}
