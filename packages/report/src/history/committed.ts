import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { removeFolder, runGit } from '@bench/core/system';
import { type History, readHistory } from './read.js';

/** The history as the repository's last commit has it. It is empty outside a repository. */
export async function readCommittedHistory(dir: string): Promise<History> {
  const git = async (...args: string[]): Promise<Buffer> => Buffer.from((await runGit(dirname(dir), args)).stdout);
  const listed = await git('ls-tree', '-r', '-z', '--name-only', 'HEAD', '--', basename(dir));
  const copy = mkdtempSync(join(tmpdir(), 'bench-history-'));
  try {
    for (const name of String(listed)
      .split('\0')
      .filter((name) => name.endsWith('.json'))) {
      mkdirSync(dirname(join(copy, name)), { recursive: true });
      writeFileSync(join(copy, name), await git('cat-file', 'blob', `HEAD:./${name}`));
    }
    const { entries, faults } = readHistory(join(copy, basename(dir)));
    return { entries, faults: faults.map((fault) => fault.replaceAll(`${copy}/`, 'HEAD:')) };
  } finally {
    removeFolder(copy);
  }
}
