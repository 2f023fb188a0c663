import { chmod, mkdir, readFile, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { constants, createGzip, gunzip } from 'node:zlib';
import { Header, Parser, Pax } from 'tar';

const BLOCK = 512;
/** Large, because zlib hands each chunk to another thread and back. */
const chunkSize = 256 * 1024;
/** The name that the packed file or folder has inside every archive. */
const TOP = 'content';
/** Every member gets this mtime, so that times do not affect a hash. Zip tools reject dates before 1980. */
const TIME = new Date('2000-01-01T00:00:00Z');

export interface Member {
  /** Relative to the packed file or folder, whose own path is empty. */
  path: string;
  type: 'File' | 'Directory';
  mode: number;
  size: number;
}

/** An upper bound on the bytes that a member adds to an archive before compression, with its headers. */
export function archivedBytesOf({ path, size }: Member): number {
  return size + Buffer.byteLength(path) + 5 * BLOCK;
}

/** A gzipped tar that depends only on names, modes and bytes. In `members`, a folder must precede its files. */
export function packArchive(top: string, members: readonly Member[]): Promise<Buffer> {
  async function* blocks(): AsyncGenerator<Buffer> {
    for (const { path, type, mode } of members) {
      const body = type === 'File' ? await readFile(join(top, path)) : Buffer.alloc(0);
      const fields = { path: join(TOP, path), type, mode, size: body.length, mtime: TIME };
      const block = Buffer.alloc(BLOCK);
      if (new Header(fields).encode(block)) yield new Pax({ path: fields.path }).encode();
      yield* [block, body, Buffer.alloc(-body.length & (BLOCK - 1))];
    }
    yield Buffer.alloc(2 * BLOCK);
  }
  return pipeline(blocks, createGzip({ level: constants.Z_BEST_SPEED, chunkSize }), (packed) => buffer(packed));
}

/**
 * Unpacks an archive as `top`, which must not exist. It creates only files and folders.
 * @throws before it writes, for a link, a path that leaves `top`, or more than `maxBytes`
 */
export async function unpackArchive(archive: Buffer, top: string, maxBytes: number): Promise<Member[]> {
  const members = await membersOf(
    await promisify(gunzip)(archive, { chunkSize, maxOutputLength: maxBytes + 2 * BLOCK }),
  );
  for (const { path, type, mode, chunks } of members) {
    const place = join(top, path);
    if (type === 'Directory') await mkdir(place);
    else {
      await writeFile(place, chunks, { flag: 'wx' });
      await Promise.all([chmod(place, mode), utimes(place, TIME, TIME)]);
    }
  }
  return members.map(({ chunks, ...member }) => member);
}

function membersOf(tar: Buffer): Promise<(Member & { chunks: Buffer[] })[]> {
  return new Promise((resolve, reject) => {
    // The tar parser would inflate a second layer of compression, with no size limit.
    if (tar.toString('latin1', 0, TOP.length) !== TOP) throw new Error('it is no archive of bench');
    const members: (Member & { chunks: Buffer[] })[] = [];
    const parser = new Parser({
      strict: true,
      onReadEntry(entry) {
        const { type, size, mode = 0 } = entry;
        const [first, ...names] = entry.path.replace(/\/$/, '').split('/');
        const chunks: Buffer[] = [];
        if (first !== TOP || names.includes('..')) reject(new Error(`${JSON.stringify(entry.path)} leads out of it`));
        else if (type === 'File' || type === 'Directory')
          members.push({ path: names.join('/'), type, mode: mode & 0o777, size, chunks });
        else reject(new Error(`${JSON.stringify(entry.path)} is neither a file nor a folder`));
        entry.on('data', (chunk) => chunks.push(chunk));
      },
    });
    parser.on('error', reject);
    parser.on('end', () => resolve(members));
    parser.end(tar);
  });
}
