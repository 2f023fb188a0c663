import { readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { systemCode } from '../errors.js';
import { sha256 } from '../text/digest.js';
import { procStat } from './proc.js';

let own: string | undefined;

/** Identifies this process as `NAMESPACE-PID-START`, so that another bench can tell whether it is still alive. */
export function ownerTag(): string {
  own ??= `${pidNamespaceId()}-${process.pid}-${statusOf(process.pid)?.start ?? 0}`;
  return own;
}

/** Whether the tagged process is of this machine and container. */
export function isLocal(tag: string): boolean {
  return tag.startsWith(`${pidNamespaceId()}-`);
}

/** Whether the tagged process has ended. False when unknown, as for a process of another machine or container. */
export function hasDied(tag: string): boolean {
  const [, pid, start] = tag.split('-');
  if (!isLocal(tag)) return false;
  const status = statusOf(Number(pid));
  if (status) return status.zombie || status.start !== start;
  try {
    return !process.kill(Number(pid), 0);
  } catch (error) {
    return systemCode(error) === 'ESRCH';
  }
}

/** Identifies this host and PID namespace. Process ids can be compared only within one. */
function pidNamespaceId(): string {
  const namespace = process.platform === 'linux' ? readlinkSync('/proc/self/ns/pid') : '';
  return sha256(`${hostname()} ${namespace}`).slice(0, 6);
}

/** The start time tells a process from a later one with the same id. Undefined where there is no /proc. */
function statusOf(pid: number): { start: string; zombie: boolean } | undefined {
  const fields = procStat(pid);
  return fields.length > 0 ? { start: Number(fields[19]).toString(36), zombie: fields[0] === 'Z' } : undefined;
}
