// Any user of a machine can connect to a port on loopback, so the viewer asks the system whose connection it is.
import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { promisify } from 'node:util';

/** 127.0.0.1 as Linux's tables spell it, alone or mapped into IPv6. */
const LOOPBACK = '(?:0{16}FFFF0000)?0100007F';

/** Whether the other end belongs to this user, or to root, who can read the results anyway. */
export async function isOwnUser({ remoteAddress, remotePort = 0, localPort = 0 }: Socket): Promise<boolean> {
  if (remoteAddress !== '127.0.0.1') return false;
  const owner = await (process.platform === 'linux' ? ownerInProc : ownerByLsof)(remotePort, localPort);
  return owner !== undefined && [0, process.getuid?.()].includes(Number(owner));
}

async function ownerInProc(from: number, to: number): Promise<string | undefined> {
  const hex = (port: number): string => port.toString(16).toUpperCase().padStart(4, '0');
  // A socket that its process has closed has the inode 0, and is listed as root's.
  const row = new RegExp(`: ${LOOPBACK}:${hex(from)} ${LOOPBACK}:${hex(to)}(?: +\\S+){4} +(\\d+) +\\d+ +[1-9]`);
  const tables = await Promise.all(
    ['tcp', 'tcp6'].map((name) => readFile(`/proc/net/${name}`, 'utf8').catch(() => '')),
  );
  return row.exec(tables.join(''))?.[1];
}

/** For each process, lsof prints a line `uUSER` and then a line `nFROM->TO` for each of its connections. */
async function ownerByLsof(from: number, to: number): Promise<string | undefined> {
  const { stdout } = await promisify(execFile)('lsof', ['-nP', `-iTCP:${from}`, '-Fun']).catch(() => ({ stdout: '' }));
  const lines = stdout.split('\n');
  const connection = lines.indexOf(`n127.0.0.1:${from}->127.0.0.1:${to}`);
  return lines.findLast((line, index) => index < connection && line.startsWith('u'))?.slice(1);
}
