// The page as one file, and what the viewer needs to serve the same page. This is not a public interface.

export type { ReportData, ShownEvent, Text, TranscriptPart } from './data.js';
export { viewerDocument } from './document.js';
export { shownEvent } from './events.js';
export { readEvidence } from './evidence.js';
export { historyOf } from './history.js';
export { resultsOf, titleOf } from './results.js';
export { readable, readableJson } from './text.js';
export { RunNames, readShownRow, type ShownRow } from './trials.js';
export type { Hit, Questions } from './viewer-data.js';
export { type ReportSource, writeHtmlReport } from './write.js';
