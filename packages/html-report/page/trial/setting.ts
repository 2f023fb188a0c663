import { createContext } from 'preact';
import type { Details } from '../../src/data.js';

/** What each part of a transcript needs to know of the whole. */
export interface Setting {
  trial: string;
  reads?: Details['reads'];
  /** The event that the address names, and the text to mark in it. Line 0 is the prompt. */
  wanted?: { line: number; find: string };
  isRunning?: boolean;
}

export const TranscriptSetting = createContext<Setting>({ trial: '' });
