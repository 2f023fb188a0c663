import type { Contract } from '../../spec/contract/contract.js';
import type { RecordedEvent } from '../../spec/stored/events.js';
import type { Metrics } from '../../spec/stored/result.js';
import type { Spending } from '../model/meter.js';
/** Counts an agent's steps and tool calls from its recorded events, while it runs or from storage. */
export class Tally {
  /** The model that answered the main agent. */
  model: string | undefined;
  /** The version that the harness gave as it ran. */
  version: string | undefined;
  private steps = 0;
  private stepsAwaitingUsage = 0;
  /** The gateway sees every call, so no step's usage can be missing. */
  private isMetered = false;
  private failedCalls = 0;
  private unknown = 0;
  private readonly calls = new Map<string, number>();

  constructor(private readonly contract: Contract) {}

  add(event: RecordedEvent): void {
    if (event.after_limit) return;
    if (event.type === 'usage' && event.source === 'gateway') {
      this.isMetered = true;
      return;
    }
    if ('model' in event && event.model && !event.subagent) this.model = event.model;
    switch (event.type) {
      case 'session':
        this.version ??= event.version;
        break;
      case 'step':
        this.steps++;
        this.stepsAwaitingUsage++;
        break;
      case 'tool_call':
        this.calls.set(event.name, (this.calls.get(event.name) ?? 0) + 1);
        if (event.failed) this.failedCalls++;
        break;
      case 'usage':
        this.stepsAwaitingUsage = event.cumulative ? 0 : Math.max(0, this.stepsAwaitingUsage - 1);
        break;
      case 'unknown':
        this.unknown++;
    }
  }

  metrics(spending: Spending, durationMs: number): Metrics {
    const calls = [...this.calls].sort(([a], [b]) => (a < b ? -1 : 1));
    const reported = (count: number): number | null => (count > 0 || this.contract.reports_steps ? count : null);
    return {
      step_count: reported(this.steps),
      tool_call_count: reported(calls.reduce((sum, [, count]) => sum + count, 0)),
      failed_tool_call_count: calls.length > 0 ? this.failedCalls : reported(0),
      tool_counts: Object.fromEntries(calls),
      unknown_event_count: this.unknown,
      ...spending,
      usage_complete: spending.usage_complete && (this.isMetered || this.stepsAwaitingUsage === 0),
      duration_ms: durationMs,
    };
  }
}
