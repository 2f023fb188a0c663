// The same build made the server and this script, so its answers are read unchecked.
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Questions } from '../../src/viewer-data.js';
import { messageOf, type Source } from '../shared/source.js';

type Query<Name extends keyof Questions> = Questions[Name]['query'];
type Answer<Name extends keyof Questions> = Questions[Name]['answer'];

const RETRY_MS = 2000;
/** The page waits at least this many times as long as an answer took, so that watching a large run does not slow it. */
const REST = 4;

const urlOf = (name: string, query: object): string =>
  `api/${name}?${new URLSearchParams(Object.entries(query).filter(([, value]) => value))}`;

async function textAt(url: string, signal?: AbortSignal): Promise<string> {
  const response = await fetch(url, { signal }).catch((cause: unknown) => {
    throw new Error('bench view does not answer. Is it still running?', { cause });
  });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

async function ask<Name extends keyof Questions>(name: Name, query: Query<Name>): Promise<Answer<Name>> {
  return JSON.parse(await textAt(urlOf(name, query)));
}

export const servedSource: Source = {
  has: () => true,
  evidence: (trial) => ask('evidence', { trial }),
  transcript: (trial, from) => ask('transcript', { trial, from }),
  event: (trial, line) => ask('event', { trial, line: String(line) }),
  sent: (trial, call) => ask('sent', { trial, call: String(call) }),
};

/**
 * An answer that is kept up to date while the page is in view. A failure leaves the last answer standing.
 * @param pause how many milliseconds to wait after an answer before asking again; without it, the page asks once
 */
export function useAnswer<Name extends keyof Questions>(
  name: Name,
  query: Query<Name>,
  pause?: (answer: Answer<Name>) => number,
): { answer?: Answer<Name>; error?: string } {
  const url = urlOf(name, query);
  const [state, setState] = useState<{ url: string; answer?: Answer<Name>; error?: string }>({ url });
  useLayoutEffect(() => {
    const left = new AbortController();
    let timer: ReturnType<typeof setTimeout>;
    let last: { text: string; answer: Answer<Name> } | undefined;
    let hasFailed = false;
    const refresh = async (): Promise<void> => {
      const start = performance.now();
      try {
        const text = last && document.hidden ? last.text : await textAt(url, left.signal);
        if (text !== last?.text || hasFailed) {
          last = { text, answer: JSON.parse(text) };
          setState({ url, answer: last.answer });
        }
        hasFailed = false;
      } catch (error) {
        if (left.signal.aborted) return;
        hasFailed = true;
        setState({ url, answer: last?.answer, error: messageOf(error) });
      }
      if (!pause) return;
      const ms = last && !hasFailed ? pause(last.answer) : RETRY_MS;
      timer = setTimeout(refresh, Math.max(ms, REST * (performance.now() - start)));
    };
    void refresh();
    return () => {
      left.abort();
      clearTimeout(timer);
    };
  }, [url]);
  return state.url === url ? state : {};
}
