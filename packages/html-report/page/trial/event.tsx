import { counted, duration } from '@bench/core/figures';
import { isReadOf } from '@bench/core/transcript';
import type { ComponentChildren, VNode } from 'preact';
import { useContext, useEffect, useRef } from 'preact/hooks';
import type { ShownEvent, Text } from '../../src/data.js';
import { Code, marked } from '../shared/code.js';
import { Badge } from '../shared/parts.js';
import { TrialSource } from '../shared/source.js';
import { ModelCall } from './model-call.js';
import { TranscriptSetting } from './setting.js';

type Call = Extract<ShownEvent, { type: 'tool_call' }>;

/** Draws one of an event's texts, given how to pick it from the event. */
type DrawText<Event> = (pick: (event: Event) => Text | undefined, syntax?: 'shell' | 'diff' | 'prose') => VNode | null;

/** `children` is the subagent that a call started. */
export function EventView({ event, children }: { event: ShownEvent; children: ComponentChildren }): VNode {
  const { trial, wanted } = useContext(TranscriptSetting);
  const { event: whole } = useContext(TrialSource);
  const element = useRef<HTMLDivElement>(null);
  const isWanted = wanted?.line === event.line;
  useEffect(() => {
    if (isWanted) (element.current?.querySelector('mark') ?? element.current)?.scrollIntoView({ block: 'center' });
  }, [isWanted]);
  const find = isWanted ? wanted.find : undefined;
  const textOf =
    <Event extends ShownEvent>(own: Event): DrawText<Event> =>
    (pick, syntax) => {
      const text = pick(own);
      const load = whole && (async () => pick((await whole(trial, own.line)) as Event) ?? '');
      return text && (typeof text !== 'string' || text.trim()) ? (
        <Code text={text} syntax={syntax} load={load} find={find} />
      ) : null;
    };
  return (
    <div ref={element} class={`event ${isWanted ? 'wanted' : ''}`}>
      {event.gap && (
        <p class="notice plain">{counted(event.gap, 'event')} left out here; the trial's folder has them.</p>
      )}
      {event.type === 'tool_call' ? (
        <CallView call={event} drawn={textOf(event)} find={find}>
          {children}
        </CallView>
      ) : 'text' in event ? (
        <div class={event.type}>
          {event.type === 'reasoning' && <small>Reasoning</small>}
          {textOf(event)(({ text }) => text, 'prose')}
        </div>
      ) : (
        <>
          <Remark event={event} find={find} />
          {children}
        </>
      )}
    </div>
  );
}

function Remark({ event, find }: { event: ShownEvent; find?: string }): VNode | null {
  const { isRunning } = useContext(TranscriptSetting);
  switch (event.type) {
    case 'tool_start':
      return (
        <p class="call-head">
          <b>{event.name}</b> <code>{event.title}</code>{' '}
          <Badge tone={isRunning ? 'live' : 'plain'}>{isRunning ? 'running' : 'no end'}</Badge>
        </p>
      );
    case 'usage':
      return <ModelCall usage={event}>Model call {event.call}</ModelCall>;
    case 'host_refused':
      return (
        <p class="notice warn">
          <strong>Host refused:</strong> <code>{marked(event.host, find)}</code>
        </p>
      );
    case 'fault':
    case 'retry':
      return (
        <p class={`notice prose ${event.type === 'fault' ? 'bad' : 'warn'}`}>
          <strong>{event.type === 'fault' ? 'Fault' : 'Retry'}:</strong>{' '}
          {marked(`${event.code}: ${event.message}`, find)}
        </p>
      );
    case 'unknown':
      return (
        <small>
          Not understood: <code>{event.preview}</code>
        </small>
      );
    default:
      return null;
  }
}

interface CallProps {
  call: Call;
  drawn: DrawText<Call>;
  find?: string;
  children: ComponentChildren;
}

function CallView({ call, drawn, find, children }: CallProps): VNode {
  const { reads = [] } = useContext(TranscriptSetting);
  const { name, title, work, status, exit_code, after_limit, ordinal, at_ms, ended_at_ms } = call;
  const notes = [
    status !== 'completed' && status,
    exit_code && `exit ${exit_code}`,
    after_limit && 'after the limit',
  ].filter(Boolean);
  const command =
    work?.syntax === 'shell'
      ? typeof work.text === 'string'
        ? work.text
        : work.text.start + work.text.end
      : undefined;
  return (
    <div class={`call ${call.failed ? 'bad' : 'plain'}`}>
      <p class="call-head">
        <b>{marked(name, find)}</b>{' '}
        {command === undefined && title.toLowerCase() !== name.toLowerCase() && <code>{marked(title, find)}</code>}{' '}
        {notes.length > 0 && <Badge tone="bad">{notes.join(', ')}</Badge>}{' '}
        {ended_at_ms !== undefined && <small>{duration(ended_at_ms - at_ms)}</small>}
      </p>
      {drawn((event) => event.work?.text, work?.syntax)}
      <div class="input">{drawn(({ input }) => input)}</div>
      {children}
      {drawn(({ output }) => output)}
      {reads
        .filter((read) => isReadOf(read, ordinal, command))
        .map(({ path, category, done }, index) => (
          <p key={index} class="notice odd">
            <strong>{done ? 'Forbidden read:' : 'Forbidden read, which failed:'}</strong> <code>{path}</code> (
            {category})
          </p>
        ))}
    </div>
  );
}
