import type { ToolNameMap } from '../contract/tools.js';
import { preview } from '../records/digest.js';
import type { RecordedEvent } from '../records/events.js';
import type { TrialError } from '../records/result.js';
import { redactEvent } from '../secrets/events.js';
import type { Redactor } from '../secrets/redactor.js';
import type { AgentEvent } from '../spi/events.js';
import { errorOf } from './faults.js';
import { withTotal } from './tally.js';
import { type ToolStart, toolCallRecord } from './tool-calls.js';

/** Turns a decoder's events into the records that are stored: numbered, timed, and in canonical names. */
export class Recorder {
  /** The first fault that the agent reported before bench asked it to stop. */
  fault: TrialError | undefined;
  /** Whether the agent called its model or said anything. */
  sawWork = false;
  private startedAt = performance.now();
  private stopRequested = false;
  private steps = 0;
  private calls = 0;
  private readonly openCalls = new Map<string, ToolStart>();

  constructor(
    private readonly tools: ToolNameMap,
    private readonly redactor: Redactor,
    private readonly emit: (event: RecordedEvent) => void,
  ) {}

  starting(): void {
    this.startedAt = performance.now();
  }

  /** From here on a fault is the harness's way of reporting the stop. */
  stopping(): void {
    this.stopRequested = true;
  }

  elapsedMs(): number {
    return Math.round(performance.now() - this.startedAt);
  }

  /** `line` is the output that the event came from. */
  accept(decoded: AgentEvent, line: string): void {
    const event = redactEvent(this.redactor, decoded);
    const at_ms = this.elapsedMs();
    if (event.type === 'step' || event.type === 'text' || event.type === 'tool_start') this.sawWork = true;
    switch (event.type) {
      case 'session':
      case 'text':
      case 'reasoning':
        this.emit({ ...event, at_ms });
        break;
      case 'step':
        this.emit({ ...event, at_ms, ordinal: ++this.steps });
        break;
      case 'tool_start':
        this.close(event.id);
        this.openCalls.set(event.id, { ...event, ordinal: ++this.calls, atMs: at_ms });
        break;
      case 'tool_end':
        if (!this.close(event.id, event))
          this.emit({ type: 'unknown', at_ms, preview: preview(this.redactor.text(line)) });
        break;
      case 'usage': {
        const { tokens, costUsd, ...rest } = event;
        this.emit({ ...rest, at_ms, tokens: tokens && withTotal(tokens), cost_usd: costUsd ?? null });
        break;
      }
      case 'fault': {
        if (this.stopRequested) break;
        const error = errorOf(event);
        this.fault ??= error;
        this.emit({ type: 'fault', at_ms, ...error });
        break;
      }
      case 'send':
      case 'end':
        break;
      default:
        this.emit({ type: 'unknown', at_ms, preview: preview(this.redactor.text(line)) });
    }
  }

  /** Records the calls that never ended. */
  finish(): void {
    for (const id of [...this.openCalls.keys()]) this.close(id);
  }

  private close(id: string, end?: Extract<AgentEvent, { type: 'tool_end' }>): boolean {
    const start = this.openCalls.get(id);
    if (start) this.emit(toolCallRecord(this.tools, start, end));
    return this.openCalls.delete(id);
  }
}
