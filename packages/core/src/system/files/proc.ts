import { readFileSync } from 'node:fs';

/** The text of /proc/PID/NAME. Empty when it cannot be read, as when the process has gone. */
export function procFile(pid: number, name: string): string {
  try {
    // Node reads UTF-8 in one native call, with no buffer.
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

/** The fields of /proc/PID/stat, starting with the state. Empty when the file cannot be read. */
export function procStat(pid: number): string[] {
  const stat = procFile(pid, 'stat');
  return stat ? stat.slice(stat.lastIndexOf(')') + 2).split(' ') : [];
}
