import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from '@bench/core/spi';
import { textOrEmpty, tryParseJson } from '@bench/core/system';
import { DROP_REASONS, type DropReason } from './drops.js';

const entrySchema = z.object({
  commit: z.string(),
  /** The commands with which it was tried. */
  commands: z.string(),
  /** Null for a commit that became a task. */
  dropped: z.enum(Object.keys(DROP_REASONS) as DropReason[]).nullable(),
  flaky: z.array(z.string()),
});

type JournalEntry = z.output<typeof entrySchema>;

/** What came of each commit whose tests were run, so that mining can go on where it stopped. */
export class Journal {
  readonly flaky = new Set<string>();
  private readonly entries = new Map<string, JournalEntry>();
  private readonly file: string;

  constructor(out: string) {
    this.file = join(out, '.mined.jsonl');
    // A line that a kill cut short is skipped, and its commit is tried again.
    for (const line of textOrEmpty(this.file).split('\n')) {
      const { data } = entrySchema.safeParse(tryParseJson(line));
      if (data) this.note(data);
    }
  }

  of(commit: string): JournalEntry | undefined {
    return this.entries.get(commit);
  }

  /** The commits that became tasks. */
  get kept(): string[] {
    return [...this.entries.values()].filter(({ dropped }) => dropped === null).map(({ commit }) => commit);
  }

  add(entry: JournalEntry): void {
    appendFileSync(this.file, `\n${JSON.stringify(entry)}`);
    this.note(entry);
  }

  private note(entry: JournalEntry): void {
    this.entries.set(entry.commit, entry);
    for (const id of entry.flaky) this.flaky.add(id);
  }
}
