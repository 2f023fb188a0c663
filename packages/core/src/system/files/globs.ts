import picomatch from 'picomatch';
import { type BytePath, readable } from './manifest.js';

/** Whether a path is named by one of these files, folders or globs, or lies in a folder that is. */
export function namedBy(names: readonly string[]): (path: BytePath) => boolean {
  const globs = names.map((name) => picomatch([name, `${name}/**`], { dot: true }));
  return (bytes) => {
    const path = readable(bytes);
    return names.some((name) => `${path}/`.startsWith(`${name}/`)) || globs.some((matches) => matches(path));
  };
}
