import { join } from 'node:path';
import { counted, dollars, duration, grouped } from '@bench/core/figures';
import {
  type AuditedRead,
  inert,
  type RecordedEvent,
  readJudged,
  standingOf,
  type ToolCallRecord,
  type TrialResult,
} from '@bench/core/records';
import { isReadOf, readableInput } from '@bench/core/transcript';
import { quote } from 'shlex';
import { oneLine, shortPath } from '../../terminal/format.js';
import type { Colors } from '../../terminal/output.js';
import { paintOutcome, reasonOf } from '../../views/outcome.js';

type ToolStart = Extract<RecordedEvent, { type: 'tool_start' }>;

const SPEAKERS = { text: 'agent', reasoning: 'reasoning', user: 'user' };

/** A conversation as lines of text. What an agent or a tool wrote stands behind a bar, so it cannot pass for bench's. */
export class TranscriptView {
  private hasBegun = false;
  /** A call's start is shown only if something comes between it and its end. */
  private held: ToolStart | undefined;
  private readonly shownReads = new Set<string>();

  constructor(
    private readonly colors: Colors,
    /** Undefined for a trial that has not finished, whose reads are not audited yet. */
    private readonly result: TrialResult | undefined,
  ) {}

  begin(prompt: string): string[] {
    const again = this.hasBegun
      ? [
          '',
          this.colors.yellow('The transcript starts again: the trial was retried, or came back whole from its worker.'),
          '',
        ]
      : [];
    this.hasBegun = true;
    return [...again, ...(prompt ? [this.colors.bold('prompt'), ...this.quoted(prompt)] : [])];
  }

  event(event: RecordedEvent): string[] {
    if (event.type === 'tool_call' && event.ordinal === this.held?.ordinal) this.held = undefined;
    const lines = this.linesOf(event);
    const start = lines.length > 0 || event.type === 'tool_start' ? this.pause() : [];
    if (event.type === 'tool_start') this.held = event;
    return [...start, ...this.nested(event, lines)];
  }

  /** For when no further event has come yet. */
  pause(): string[] {
    const { held } = this;
    this.held = undefined;
    return held
      ? this.nested(held, this.heading(held, held.name, `${oneLine(held.title)} ${this.colors.dim('(started)')}`))
      : [];
  }

  end(trialDir: string, result: TrialResult | undefined, isRunning: boolean): string[] {
    if (!result) return ['', isRunning ? 'The trial is running. Add --follow to go on.' : 'The trial did not finish.'];
    const row = readJudged(trialDir, result);
    const reason = reasonOf(result, row);
    return [
      '',
      ...this.reads(result, () => true),
      `${paintOutcome(standingOf(row), this.colors)}${reason && `: ${reason}`}`,
      ...(result.healing?.hops ?? []).map(
        ({ hop, kind }) =>
          `Healing, ${kind}: bench show --transcript ${quote(shortPath(join(trialDir, 'healing', String(hop))))}`,
      ),
    ];
  }

  private linesOf(event: RecordedEvent): string[] {
    const { colors } = this;
    switch (event.type) {
      case 'text':
      case 'reasoning':
      case 'user':
        return event.text.trim() ? [...this.heading(event, SPEAKERS[event.type]), ...this.quoted(event.text)] : [];
      case 'tool_call':
        return this.call(event);
      case 'usage': {
        if (!event.tokens) return [];
        const cost = event.cost_usd === null ? '' : `, ${dollars(event.cost_usd)}`;
        return [
          '',
          colors.dim(`${event.cumulative ? 'in all' : 'model call'}: ${counted(event.tokens.total, 'token')}${cost}`),
        ];
      }
      case 'fault':
      case 'retry':
        return [...this.heading(event, colors.red(event.type), oneLine(event.code)), ...this.quoted(event.message)];
      case 'host_refused':
        return this.heading(event, colors.red('host refused'), oneLine(event.host));
      case 'unknown':
        return [...this.heading(event, 'not understood'), ...this.quoted(event.preview)];
      default:
        return [];
    }
  }

  private call(call: ToolCallRecord): string[] {
    const { colors } = this;
    const { work, rest } = readableInput(call);
    const notes = [
      call.status !== 'completed' && colors.red(call.status),
      call.exit_code && colors.red(`exit ${call.exit_code}`),
      call.ended_at_ms !== undefined && colors.dim(duration(call.ended_at_ms - call.at_ms)),
    ];
    const title = work?.syntax === 'shell' ? '' : oneLine(call.title);
    const paint = (line: string): string =>
      line.startsWith('+') ? colors.green(line) : line.startsWith('-') ? colors.red(line) : line;
    return [
      ...this.heading(call, oneLine(call.name), [title, ...notes].filter(Boolean).join('  ')),
      ...(work ? (work.syntax === 'shell' ? this.quoted(work.text, '$') : this.quoted(work.text, '>', paint)) : []),
      ...this.quoted(rest, '>'),
      ...this.quoted(call.output ?? call.output_preview),
      ...(call.output === undefined
        ? [colors.dim(`Only this start of ${grouped(call.output_bytes)} bytes was kept.`)]
        : []),
      ...(this.result ? this.reads(this.result, (read) => isReadOf(read, call.ordinal, call.target.command)) : []),
    ];
  }

  /** The forbidden reads that fit, and have not been shown yet. */
  private reads({ policy }: TrialResult, fits: (read: AuditedRead) => boolean): string[] {
    const kinds = { 'forbidden read': policy.disallowed_reads, 'forbidden read, which failed': policy.attempted_reads };
    return Object.entries(kinds).flatMap(([kind, reads]) =>
      reads.filter(fits).flatMap((read) => {
        const key = JSON.stringify([kind, read]);
        if (this.shownReads.has(key)) return [];
        this.shownReads.add(key);
        return this.colors.magenta(`${kind}: ${oneLine(read.path)} (${read.category})`);
      }),
    );
  }

  private heading({ at_ms, subagent, after_limit }: RecordedEvent, name: string, more = ''): string[] {
    const { bold, dim } = this.colors;
    const notes = [subagent && `subagent ${oneLine(subagent, 40)}`, after_limit && 'after the limit'].filter(Boolean);
    return [
      '',
      [dim(`[${duration(at_ms)}]`), bold(name), more, notes.length > 0 && dim(`(${notes.join(', ')})`)]
        .filter(Boolean)
        .join(' '),
    ];
  }

  /** As one string, since a long output may have more lines than a list can be spread over. */
  private quoted(text: string, bar = '│', paint = (line: string): string => line): string[] {
    const shown = inert(text).trimEnd();
    return shown ? [shown.replace(/^.*$/gm, (line) => `${this.colors.dim(bar)} ${paint(line)}`)] : [];
  }

  private nested({ subagent }: RecordedEvent, lines: string[]): string[] {
    return subagent === undefined ? lines : lines.map((text) => text.replace(/^(?=.)/gm, '    '));
  }
}
