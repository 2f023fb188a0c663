import { join, resolve } from 'node:path';
import { readText } from '../files/text.js';

/** With these variables and no HOME, git reads no user or system settings and contacts no other repository. */
export const GIT_ENVIRONMENT = {
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_ATTR_NOSYSTEM: '1',
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_ALLOW_PROTOCOL: 'none',
};

/** An object folder and, recursively, the folders that it borrows objects from through `info/alternates`. */
export function objectFolders(first: string): string[] {
  const folders = new Set([first]);
  for (const folder of folders) {
    const read = readText(join(folder, 'info/alternates'));
    const lines = 'text' in read ? read.text.split('\n') : [];
    for (const line of lines) if (line && !line.startsWith('#')) folders.add(resolve(folder, line));
  }
  return [...folders];
}
