import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { numberedEvents, readRunRecord, trialKeysOf } from '@bench/core/records';
import { literally, orUndefined, textOrEmpty } from '@bench/core/system';
import { type Hit, type Questions, readable, type ShownEvent, shownEvent, type Text } from '@bench/html-report';
import { Refusal } from './refusal.js';
import type { ResultsFolder } from './results-folder.js';

const MAX_HITS = 200;
const HITS_IN_A_TRIAL = 5;
const LONGEST_QUERY = 500;
const CONTEXT = 60;

/** Finds a text, in any case, in the runs' transcripts as the page shows them. */
export async function search(
  folder: ResultsFolder,
  runDirs: string[],
  text: string,
  signal: AbortSignal,
): Promise<Questions['search']['answer']> {
  if (!text || text.length > LONGEST_QUERY) throw new Refusal(400, `Search for 1 to ${LONGEST_QUERY} characters.`);
  const pattern = new RegExp(literally(text), 'i');
  const hits: Hit[] = [];
  let more = false;
  for (const runDir of runDirs) {
    for (const { task_id, arm, trial } of trialKeysOf(readRunRecord(runDir))) {
      signal.throwIfAborted();
      const id = `${basename(runDir)}/${task_id}/${arm}/${trial}`;
      const dir = orUndefined(() => folder.trialDir(id));
      let found = 0;
      for await (const hit of dir ? hitsIn(dir, pattern) : []) {
        if (hits.length === MAX_HITS) return { hits, more: true };
        more ||= ++found > HITS_IN_A_TRIAL;
        if (found > HITS_IN_A_TRIAL) break;
        hits.push({ trial: id, ...hit });
      }
    }
  }
  return { hits, more };
}

async function* hitsIn(trialDir: string, pattern: RegExp): AsyncGenerator<Omit<Hit, 'trial'>> {
  const firstHit = (line: number, texts: Record<string, Text | undefined>): Omit<Hit, 'trial'>[] =>
    Object.entries(texts)
      .flatMap(([place, text]) => {
        const excerpt = typeof text === 'string' && excerptOf(text, pattern);
        return excerpt ? { line, place, excerpt } : [];
      })
      .slice(0, 1);
  yield* firstHit(0, { prompt: readable(textOrEmpty(join(trialDir, 'prompt.md'))) });
  if (!existsSync(join(trialDir, 'events.jsonl'))) return;
  for await (const event of numberedEvents(trialDir)) {
    yield* firstHit(event.line, textsOf(shownEvent(event, Number.POSITIVE_INFINITY)));
  }
}

/** By the name of its place. */
function textsOf(event: ShownEvent): Record<string, Text | undefined> {
  if ('text' in event) return { [event.type === 'text' ? 'message' : event.type]: event.text };
  if ('message' in event) return { [event.type]: `${event.code}: ${event.message}` };
  if (event.type === 'host_refused') return { 'refused host': event.host };
  if (event.type !== 'tool_call') return {};
  const { name, title, work, input, output } = event;
  return {
    [`${name} output`]: output,
    [name]: work?.text,
    [`${name} input`]: input,
    [`${name} call`]: `${name} ${title}`,
  };
}

function excerptOf(text: string, pattern: RegExp): Hit['excerpt'] | undefined {
  const match = pattern.exec(text);
  if (!match) return undefined;
  const end = match.index + match[0].length;
  const before = text.slice(Math.max(0, match.index - CONTEXT), match.index).replace(/^.*\n/s, '');
  // A copy, since a slice would keep all of a long text in memory.
  return structuredClone([before, match[0], text.slice(end, end + CONTEXT).replace(/\n.*/s, '')]);
}
