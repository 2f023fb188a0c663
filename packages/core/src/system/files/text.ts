import { readFileSync, statSync } from 'node:fs';
import { messageOf, systemCode } from '../errors.js';

const MAX_FILE_MIB = 8;

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** A file's text without its BOM, or a `fault` that is worded to follow the file's name, such as "does not exist". */
export function readText(file: string): { text: string } | { fault: string; fix?: string } {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) return { fault: stats.isDirectory() ? 'is a folder, not a file' : 'is not a regular file' };
    if (stats.size > MAX_FILE_MIB * 2 ** 20) return { fault: `is larger than the limit of ${MAX_FILE_MIB} MiB` };
    return { text: utf8.decode(readFileSync(file)) };
  } catch (error) {
    const code = systemCode(error);
    if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') return { fault: 'is not UTF-8 text', fix: 'save it as UTF-8' };
    return { fault: code === 'ENOENT' ? 'does not exist' : `cannot be read: ${messageOf(error)}` };
  }
}

/** The same for a file that need not be there: empty when it cannot be read. */
export function textOrEmpty(file: string): string {
  const read = readText(file);
  return 'text' in read ? read.text : '';
}
