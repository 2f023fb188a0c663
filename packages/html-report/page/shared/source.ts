import { createContext } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Evidence, ShownEvent, TranscriptPart } from '../../src/data.js';
import type { Questions } from '../../src/viewer-data.js';

/** Where trials come from: the page's own file, or the viewer. A method that fails says why to the reader. */
export interface Source {
  /** Whether there is evidence of the trial at all. */
  has(trial: string): boolean;
  evidence(trial: string): Promise<Evidence>;
  transcript(trial: string, from?: string): Promise<TranscriptPart>;
  /** Absent where a text that was cut cannot be had whole. */
  event?(trial: string, line: number): Promise<ShownEvent>;
  sent?(trial: string, call: number): Promise<Questions['sent']['answer']>;
}

const absent = (): Promise<never> => Promise.reject(new Error('The page has no source of trials.'));

export const TrialSource = createContext<Source>({ has: () => false, evidence: absent, transcript: absent });

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Loads again whenever `key` changes, and keeps the last value meanwhile. */
export function useLoaded<Value>(load: () => Promise<Value>, key: string): { value?: Value; error?: string } {
  const [state, setState] = useState<{ value?: Value; error?: string }>({});
  useEffect(() => {
    let isWanted = true;
    load().then(
      (value) => isWanted && setState({ value }),
      (error: unknown) => isWanted && setState({ error: messageOf(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [key]);
  return state;
}
