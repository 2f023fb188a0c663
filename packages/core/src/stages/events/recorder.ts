import { blameOf, type ModelFailure } from '@bench/gateway';
import { redactEvent } from '../../records/secrets/events.js';
import type { Redactor } from '../../records/secrets/redactor.js';
import type { AgentEvent, AgentFault } from '../../spec/spi/events.js';
import type { RecordedEvent } from '../../spec/stored/events.js';
import type { TrialError } from '../../spec/stored/result.js';
import { parsedSize } from '../../system/data/memory.js';
import { preview } from '../../system/text/digest.js';
import type { MeteredUsage } from '../model/calls.js';
import { errorOf } from '../model/ledger.js';
import { withTotal } from '../model/meter.js';
import { Originals } from './originals.js';
import { type ToolStart, toolCallRecord, toolStartRecord } from './tool-calls.js';

const MAX_REFUSALS = 1000;

/** Enforces a trial's limits. It sees each event before it is recorded, and each record after. */
interface Guard {
  /** Whether what the agent reports from now on is past a limit. */
  readonly isPast: boolean;
  stop(reason: TrialError): void;
  before(event: AgentEvent): void;
  after(event: RecordedEvent): void;
}

interface Recorded {
  event: RecordedEvent;
  /** The same event with its secrets, which must not be stored. */
  unredacted: RecordedEvent;
}

/** Turns a decoder's events into the records that are stored: numbered, timed, and in canonical names. */
export class Recorder {
  /** The first fault that the agent reported before bench asked it to stop. */
  fault: TrialError | undefined;
  /** Whether that fault is the agent's own: its harness broke after it had begun. */
  isOwnFault = false;
  /** The model's own failure, on which the harness says that it ended. */
  failure: ModelFailure | undefined;
  /** Set while the harness retries a call, until the model answers again. Empty where the gateway knows the cause. */
  retrying: { failure?: ModelFailure; outage?: TrialError } | undefined;
  /** The parsed size of the lines that announced the calls which are still open. */
  openCallBytes = 0;
  /** Whether the agent took up the task: it called its model, or said anything. */
  sawWork = false;
  readonly originals = new Originals();
  private startedAt = performance.now();
  private stopRequested = false;
  private steps = 0;
  private calls = 0;
  private readonly openCalls = new Map<string, ToolStart & { bytes: number }>();
  /** The agents, with undefined for the main one, that began a turn after the limit. */
  private readonly lateAgents = new Set<string | undefined>();
  private stepsAwaitingUsage = 0;
  /** Each refused host, with the number of tool calls that had begun by then. */
  private readonly refusals = new Set<string>();

  constructor(
    /** A tool's name on every harness, given this harness's own. */
    private readonly nameOf: (native: string) => string,
    private readonly redactor: Redactor,
    private readonly guard: Guard,
    /** The gateway reports usage and failed calls, so the harness's account of them does not count. */
    private readonly isMetered: boolean,
    private readonly store: (recorded: Recorded) => void,
  ) {}

  starting(): void {
    this.startedAt = performance.now();
  }

  /** Called when bench asks the agent to stop. Later faults only report that stop, and are ignored. */
  stopping(): void {
    this.stopRequested = true;
  }

  elapsedMs(): number {
    return Math.round(performance.now() - this.startedAt);
  }

  /** Takes time out of the agent's, such as that in which it waited for the user's next message. */
  waited(ms: number): void {
    this.startedAt += ms;
  }

  /** Records a message that is sent after the prompt. */
  userSaid(text: string): void {
    this.emit({ type: 'user', at_ms: this.elapsedMs(), text: this.redactor.text(text) });
  }

  /** `line` is the output that the event came from. */
  accept(decoded: AgentEvent, line: string): void {
    const event = redactEvent(this.redactor, decoded);
    this.originals.keep(decoded, event);
    const at_ms = this.elapsedMs();
    if (event.type === 'begun' || isFromModel(event)) this.sawWork = true;
    if (isFromModel(event) && !this.stopRequested) this.retrying = undefined;
    this.guard.before(event);
    const afterLimit = this.guard.isPast;
    switch (event.type) {
      case 'session':
        this.emit({ ...event, at_ms });
        break;
      case 'text':
      case 'reasoning':
        this.emit({ ...event, at_ms, after_limit: this.lateAgents.has(event.subagent) || undefined });
        break;
      case 'step':
        this.stepsAwaitingUsage++;
        if (afterLimit) this.lateAgents.add(event.subagent);
        else this.emit({ ...event, at_ms, ordinal: ++this.steps });
        break;
      case 'tool_start': {
        const bytes = parsedSize(line);
        this.close(event.id);
        const start = { ...event, ordinal: ++this.calls, atMs: at_ms, afterLimit, bytes };
        this.openCalls.set(event.id, start);
        this.openCallBytes += bytes;
        this.emit(toolStartRecord(this.nameOf(start.name), start));
        break;
      }
      case 'tool_end':
        if (!this.close(event.id, event))
          this.emit({ type: 'unknown', at_ms, preview: preview(this.redactor.text(line)) });
        break;
      case 'usage': {
        const { tokens, costUsd, ...rest } = event;
        this.stepsAwaitingUsage = event.cumulative ? 0 : Math.max(0, this.stepsAwaitingUsage - 1);
        const type = this.isMetered ? 'reported_usage' : 'usage';
        this.emit({ ...rest, type, at_ms, tokens: tokens && withTotal(tokens), cost_usd: costUsd ?? null });
        break;
      }
      case 'model_failure':
        if (!this.stopRequested) this.failure ??= event.reason;
        break;
      case 'retry':
      case 'fault':
        if (!this.stopRequested) this.noteFault(event, at_ms);
        break;
      case 'begun':
      case 'request':
      case 'send':
      case 'end':
        break;
      default:
        this.emit({ type: 'unknown', at_ms, preview: preview(this.redactor.text(line)) });
    }
  }

  /** Records what the gateway saw a model call use. */
  metered(usage: MeteredUsage, call: number): void {
    const model = usage.model && this.redactor.text(usage.model);
    this.emit({ type: 'usage', at_ms: this.elapsedMs(), ...usage, model, source: 'gateway', call });
  }

  /** Records a call that the gateway saw fail. */
  failed({ code, message, halts }: TrialError): void {
    this.emit({ type: halts ? 'fault' : 'retry', at_ms: this.elapsedMs(), code, message });
  }

  /** Records that the network refused a host: once for each tool call, since programs try again. */
  refused(host: string): void {
    const key = `${this.calls} ${host}`;
    if (this.refusals.has(key) || this.refusals.size === MAX_REFUSALS) return;
    this.refusals.add(key);
    this.emit({ type: 'host_refused', at_ms: this.elapsedMs(), host });
  }

  /** Records the calls that never ended, and unknown usage if a turn past the limit reported none. */
  finish(): void {
    for (const id of [...this.openCalls.keys()]) this.close(id);
    if (!this.isMetered && this.lateAgents.size > 0 && this.stepsAwaitingUsage > 0) {
      this.emit({ type: 'usage', at_ms: this.elapsedMs(), tokens: null, cost_usd: null });
    }
  }

  private noteFault({ type, source, status, message }: AgentFault & { type: 'retry' | 'fault' }, at_ms: number): void {
    const isProvider = source === 'provider';
    if (type === 'retry' && isProvider && this.isMetered) {
      this.retrying = {};
      return;
    }
    const { failure, fault } = isProvider ? blameOf({ status, text: message }) : {};
    const error: TrialError = fault ? errorOf(fault) : { code: 'harness_error', message: preview(message, 2000) };
    if (type === 'retry') this.retrying = failure ? { failure } : { outage: error };
    else if (failure) this.failure ??= failure;
    else if (!this.fault) {
      this.fault = error;
      this.isOwnFault = source === 'harness' && this.sawWork;
    }
    this.emit({ type, at_ms, code: failure ?? error.code, message: error.message });
    // OpenCode would wait for a subscription's limit to lift, until the trial's time is out.
    if (type === 'retry' && error.halts && error.code === 'provider_rate_limit') this.guard.stop(error);
  }

  private emit(event: RecordedEvent): void {
    const unredacted = this.originals.reveal(event);
    this.store({ event, unredacted });
    this.guard.after(unredacted);
  }

  private close(id: string, end?: Extract<AgentEvent, { type: 'tool_end' }>): boolean {
    const start = this.openCalls.get(id);
    if (start) this.emit(toolCallRecord(this.nameOf(start.name), start, end && { ...end, atMs: this.elapsedMs() }));
    this.openCallBytes -= start?.bytes ?? 0;
    return this.openCalls.delete(id);
  }
}

function isFromModel(event: AgentEvent): boolean {
  return ['step', 'text', 'reasoning', 'tool_start'].includes(event.type);
}
