// Parses strace's output, in which every string and path is in hex.

/** A system call that has returned. */
export interface Call {
  name: string;
  args: string;
  /** Undefined for a call that was interrupted, and will be made again or never. */
  succeeded: boolean | undefined;
  result: string;
}

export type TraceLine = { pid: number | undefined } & (
  | { type: 'whole' | 'begun' | 'resumed'; text: string }
  | { type: 'exit' }
  /** A thread has called execve, and goes on under this line's pid. */
  | { type: 'superseded'; by: number }
);

/** strace prints no pid while it follows a single process. Undefined for a line that is not a call or an exit. */
export function parseLine(line: string): TraceLine | undefined {
  const prefix = /^\[pid +(\d+)\] /.exec(line);
  const pid = prefix ? Number(prefix[1]) : undefined;
  const text = line.slice(prefix?.[0].length ?? 0);
  if (text.startsWith('+++')) {
    const by = /superseded by execve in pid (\d+)/.exec(text)?.[1];
    return by ? { pid, type: 'superseded', by: Number(by) } : { pid, type: 'exit' };
  }
  if (text.startsWith('<... ')) return { pid, type: 'resumed', text: text.slice(text.indexOf('>') + 1) };
  if (!/^\w+\(/.test(text)) return undefined;
  if (text.endsWith(' ...>')) return { pid, type: 'begun', text: text.slice(0, text.lastIndexOf(' <')) };
  return { pid, type: 'whole', text };
}

export function parseCall(text: string): Call {
  const open = text.indexOf('(');
  const equals = text.lastIndexOf(' = ');
  const result = equals < 0 ? '?' : text.slice(equals + 3);
  const succeeded = result.startsWith('?') ? undefined : !result.startsWith('-');
  return { name: text.slice(0, open), args: text.slice(open + 1, equals < 0 ? undefined : equals), succeeded, result };
}

function fromHex(escaped: string): string {
  return Buffer.from(escaped.replaceAll('\\x', ''), 'hex').toString();
}

export function stringsIn(text: string): string[] {
  return Array.from(text.matchAll(/"([^"]*)"/g), ([, escaped = '']) => fromHex(escaped));
}

/** Where the first descriptor in the text leads, as the kernel tells it. */
export function descriptorPath(text: string): string | undefined {
  const escaped = /<([\\x\da-f]+)>/.exec(text)?.[1];
  return escaped && fromHex(escaped);
}

/** Each string among the arguments, with the folder of the descriptor before it, if there is one. */
export function namesIn(args: string): { folder: string | undefined; name: string }[] {
  return Array.from(args.matchAll(/(?:<([\\x\da-f]+)>(?:\(deleted\))?, )?"([^"]*)"/g), ([, folder, name = '']) => ({
    folder: folder && fromHex(folder),
    name: fromHex(name),
  }));
}

/** The words and variables of an execve. The variables are undefined when strace did not print them all. */
export function execLists(args: string): { words: string[]; variables: string[] | undefined } {
  const [words = '', variables] = Array.from(args.matchAll(/\[([^\]]*)\]/g), ([, list]) => list);
  return {
    words: stringsIn(words),
    variables: variables === undefined || variables.endsWith(', ...') ? undefined : stringsIn(variables),
  };
}

/** The pid that a fork returned, as strace numbers it. Inside a sandbox the two differ. */
export function childPid({ result }: Call): number {
  return Number(/\/\* (\d+) in strace/.exec(result)?.[1] ?? Number.parseInt(result, 10));
}
