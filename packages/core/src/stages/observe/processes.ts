import { type Call, childPid, parseCall, parseLine, type TraceLine } from './calls.js';

const FORK = /^(clone3?|v?fork)\(/;
const MAX_WAITING_BYTES = 2 ** 24;

export interface ProcessListener<State> {
  first: State;
  /** What a new process or thread starts with. `parents` are all that could have made it: nearly always one. */
  inherit(parents: State[], isThread: boolean): State;
  called(state: State, call: Call): void;
}

interface Fork<State> {
  parent: State;
  isThread: boolean;
  child?: number;
}

/** Turns the interleaved lines of a trace into whole calls, each with the state of the process that made it. */
export class Processes<State> {
  /** Whether the trace went on until the first process had gone. */
  sawEnd = false;
  private readonly living = new Map<number, State>();
  private readonly begun = new Map<number, string>();
  private readonly forking = new Map<number, Fork<State>>();
  /** A child can run before its parent's fork returns and names it. */
  private readonly waiting = new Map<number, { forks: Fork<State>[]; lines: TraceLine[] }>();
  private waitingBytes = 0;

  constructor(
    private readonly root: number,
    private readonly listener: ProcessListener<State>,
  ) {
    this.living.set(root, listener.first);
  }

  push(text: string): void {
    const line = parseLine(text);
    if (!line) return;
    const [only = this.root] = this.living.keys();
    const pid = line.pid ?? only;
    if (!this.living.has(pid)) this.waitingBytes += text.length;
    this.take(pid, line);
    if (this.waitingBytes > MAX_WAITING_BYTES) this.flush();
  }

  flush(): void {
    for (const [pid, { forks }] of this.waiting) this.adopt(pid, forks);
    this.waitingBytes = 0;
  }

  private take(pid: number, line: TraceLine): void {
    const state = this.living.get(pid);
    if (state === undefined) {
      this.hold(pid, line);
    } else if (line.type === 'exit') {
      this.forget(pid);
      if (pid === this.root) this.sawEnd = true;
    } else if (line.type === 'superseded') {
      this.begun.set(pid, this.begun.get(line.by) ?? '');
      this.forget(line.by);
    } else if (line.type === 'begun') {
      this.begun.set(pid, line.text);
      if (FORK.test(line.text)) this.forking.set(pid, { parent: state, isThread: line.text.includes('CLONE_THREAD') });
    } else {
      const text = line.type === 'resumed' ? (this.begun.get(pid) ?? '') + line.text : line.text;
      this.begun.delete(pid);
      const call = parseCall(text);
      this.listener.called(state, call);
      if (FORK.test(text)) this.forked(pid, state, call);
    }
  }

  private hold(pid: number, line: TraceLine): void {
    const held = this.waiting.get(pid) ?? {
      forks: [...this.forking.values()].filter(({ child }) => child === undefined),
      lines: [],
    };
    held.lines.push(line);
    this.waiting.set(pid, held);
    // Adopt at once only if no other process is waiting, since that one could be the parent.
    if (held.forks.length <= 1 && this.waiting.size === 1) this.adopt(pid, held.forks);
  }

  private forked(pid: number, parent: State, call: Call): void {
    const fork = this.forking.get(pid) ?? { parent, isThread: call.args.includes('CLONE_THREAD') };
    this.forking.delete(pid);
    const child = childPid(call);
    if (call.succeeded && fork.child === undefined && !this.living.has(child)) this.adopt(child, [fork]);
    // strace cannot translate the pid of a child that has gone already.
    if (this.forking.size === 0) this.flush();
  }

  private adopt(pid: number, forks: Fork<State>[]): void {
    const sole = forks.length === 1 ? forks[0] : undefined;
    if (sole) sole.child = pid;
    const parents = forks.map(({ parent }) => parent);
    this.living.set(pid, this.listener.inherit(parents, sole?.isThread ?? false));
    const lines = this.waiting.get(pid)?.lines ?? [];
    this.waiting.delete(pid);
    for (const line of lines) this.take(pid, line);
  }

  private forget(pid: number): void {
    for (const map of [this.living, this.begun, this.forking]) map.delete(pid);
  }
}
