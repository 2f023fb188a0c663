// What the viewer answers, beside what the page's own file would hold.
import type { ListedRun, RunProgress, UnreadableRun } from '@bench/report';
import type { Evidence, ReportData, ShownEvent, TranscriptPart } from './data.js';

export interface Hit {
  trial: string;
  /** The event's place in `events.jsonl`; 0 for the prompt. */
  line: number;
  /** Such as `Bash output`. */
  place: string;
  excerpt: [before: string, match: string, after: string];
}

/** Each question is asked as `GET /api/NAME`, with its `query`. */
export interface Questions {
  runs: {
    query: object;
    answer: { folder: string; runs: (ListedRun & { name: string })[]; unreadable: UnreadableRun[] };
  };
  report: { query: { run: string; versus?: string }; answer: ReportData };
  progress: { query: { run: string }; answer: RunProgress };
  /** Without `mock`, the scripted runs are shown only when there are no others. */
  history: { query: { mock?: string }; answer: ReportData };
  evidence: { query: { trial: string }; answer: Evidence };
  transcript: { query: { trial: string; from?: string }; answer: TranscriptPart };
  /** One event, with no text cut. */
  event: { query: { trial: string; line: string }; answer: ShownEvent };
  /** The fields of a request to the model, and each item of its lists. */
  sent: { query: { trial: string; call: string }; answer: { name: string; items: string[] }[] };
  search: { query: { run: string; versus?: string; text: string }; answer: { hits: Hit[]; more: boolean } };
}
