import { duration } from '@bench/core/figures';
import { subagentsByCall, type Turn } from '@bench/core/transcript';
import { Fragment, type VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { ShownEvent, Text } from '../../src/data.js';
import { Code } from '../shared/code.js';
import { EventView } from './event.js';
import { ModelCall } from './model-call.js';
import { type Setting, TranscriptSetting } from './setting.js';
import type { TranscriptState } from './use-transcript.js';

/** Within this many pixels of the end, the reader is taken to be following. */
const FOLLOWING_PX = 120;

type Subagent = { id: string; turns: Turn<ShownEvent>[] };

interface TranscriptProps extends Setting {
  prompt: Text | null;
  state: TranscriptState;
}

export function Transcript({ trial, prompt, state, reads, wanted, isRunning }: TranscriptProps): VNode {
  const { turns, isCaughtUp, isLive, error, attempt } = state;
  const setting = useMemo(
    () => ({ trial, reads, wanted, isRunning }),
    [trial, reads, wanted?.line, wanted?.find, isRunning],
  );
  const list = useFollowing(isLive);

  const started = subagentsByCall(turns);
  const subagentOf = (id: string): Subagent => ({ id, turns: turns.subagents.get(id) ?? [] });
  const nested = new Map([...started].map(([ordinal, id]) => [ordinal, subagentOf(id)]));
  // One whose call is not known stands where it first spoke.
  const loose = [...turns.subagents.keys()].filter((id) => ![...started.values()].includes(id)).map(subagentOf);
  const all = [turns.opening, ...turns.main];
  const placeOf = ({ turns: [first] }: Subagent): number =>
    all.findLastIndex(({ at_ms }) => at_ms <= (first?.at_ms ?? 0));
  const places = loose.map(placeOf);
  return (
    <TranscriptSetting.Provider value={setting}>
      <ol ref={list} class="transcript" key={attempt}>
        {prompt && (
          <li class="turn user">
            <p class="turn-head">
              <b>Prompt</b>
            </p>
            <Code text={prompt} syntax="prose" find={wanted?.line === 0 ? wanted.find : undefined} />
          </li>
        )}
        {all.map((turn, index) => (
          <Fragment key={index}>
            <TurnView turn={turn} nested={nested} />
            {loose
              .filter((_, which) => places[which] === index)
              .map((subagent) => (
                <li key={subagent.id}>
                  <SubagentView {...subagent} />
                </li>
              ))}
          </Fragment>
        ))}
      </ol>
      {error && <p class="notice bad prose">{error}</p>}
      <p class="muted" role="status">
        {isLive ? (
          <span class="toned live">● Running</span>
        ) : !isCaughtUp ? (
          !error && 'Loading…'
        ) : (
          turns.main.length === 0 && 'The harness reported no steps.'
        )}
      </p>
    </TranscriptSetting.Provider>
  );
}

/** Keeps the end of a growing list in view, while the reader is at that end. */
function useFollowing(isLive: boolean) {
  const list = useRef<HTMLOListElement>(null);
  const scroller = list.current?.closest('.trials');
  const wasAtEnd = scroller ? scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < FOLLOWING_PX : false;
  useLayoutEffect(() => {
    if (isLive && wasAtEnd) scroller?.scrollTo({ top: scroller.scrollHeight });
  });
  return list;
}

interface TurnProps {
  turn: Turn<ShownEvent>;
  /** By the ordinal of the call that started each. */
  nested?: Map<number, Subagent>;
}

/** Drawn again only when it has changed, since a transcript has thousands. */
function TurnView({ turn, nested }: TurnProps): VNode | null {
  const within = (event: ShownEvent): Subagent | undefined =>
    event.type === 'tool_call' || event.type === 'tool_start' ? nested?.get(event.ordinal) : undefined;
  const subagents = nested?.size ? turn.events.flatMap((event) => within(event) ?? []) : [];
  const version = [turn.revision, ...subagents.flatMap(({ turns }) => turns.map(({ revision }) => revision))].join();
  return useMemo(() => {
    if (turn.kind === 'output' && turn.events.length === 0) return null;
    const title = turn.kind === 'user' ? 'User' : turn.kind === 'model_call' ? `Step ${turn.ordinal}` : undefined;
    return (
      <li class={`turn ${turn.kind === 'user' ? 'user' : ''}`}>
        {title && (
          <ModelCall usage={turn.usage}>
            <b>{title}</b> <span>{duration(turn.at_ms)}</span>
          </ModelCall>
        )}
        {turn.events.map((event, index) => {
          const subagent = within(event);
          return (
            <EventView key={index} event={event}>
              {subagent && <SubagentView {...subagent} />}
            </EventView>
          );
        })}
      </li>
    );
  }, [turn, version]);
}

function SubagentView({ id, turns }: Subagent): VNode {
  return (
    <details class="subagent" open>
      <summary>
        Subagent <small>{id}</small>
      </summary>
      <ol class="transcript">
        {turns.map((turn, index) => (
          <TurnView key={index} turn={turn} />
        ))}
      </ol>
    </details>
  );
}
