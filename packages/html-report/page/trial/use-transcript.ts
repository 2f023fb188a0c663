import { Turns } from '@bench/core/transcript';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';
import type { ShownEvent } from '../../src/data.js';
import { messageOf, TrialSource } from '../shared/source.js';

const POLL_MS = 250;
const RETRY_MS = 2000;

export interface TranscriptState {
  turns: Turns<ShownEvent>;
  refusedTools: Set<string>;
  /** Rises when the trial begins again. */
  attempt: number;
  /** All that there is for now has come. */
  isCaughtUp: boolean;
  /** More may come. */
  isLive: boolean;
  error?: string;
}

const empty = (attempt: number): TranscriptState => ({
  turns: new Turns(),
  refusedTools: new Set(),
  attempt,
  isCaughtUp: false,
  isLive: false,
});

/** A trial's conversation, which grows as its parts arrive, and for as long as the trial runs. */
export function useTranscript(trial: string): TranscriptState {
  const source = useContext(TrialSource);
  const [shown, show] = useState(() => empty(0));
  useLayoutEffect(() => {
    let isWanted = true;
    let state = empty(0);
    const readOn = async (from?: string): Promise<void> => {
      const later = (next: string | undefined, ms: number) => setTimeout(() => isWanted && readOn(next), ms);
      try {
        const { events, next, caught_up, anew } = await source.transcript(trial, from);
        if (anew && from) state = empty(state.attempt + 1);
        for (const event of events) {
          state.turns.add(event);
          if (event.type === 'tool_call' && event.status === 'refused') state.refusedTools.add(event.name);
        }
        const isLive = caught_up && next !== null;
        const isChanged = events.length > 0 || caught_up !== state.isCaughtUp || isLive !== state.isLive || state.error;
        state = { ...state, isCaughtUp: caught_up, isLive, error: undefined };
        if (isChanged) show(state);
        if (next !== null) later(next, caught_up ? POLL_MS : 0);
      } catch (error) {
        state = { ...state, error: messageOf(error) };
        show(state);
        if (state.isLive) later(from, RETRY_MS);
      }
    };
    void readOn();
    return () => {
      isWanted = false;
    };
  }, [trial, source]);
  return shown;
}
