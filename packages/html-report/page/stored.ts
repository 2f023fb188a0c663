// The same build wrote the data and this script, so the data is read unchecked.
import type { PackedTrial, StoredPage } from '../src/data.js';
import type { Source } from './shared/source.js';

const textOf = (id: string): string => document.getElementById(id)?.textContent ?? '';

export const readData = (): StoredPage => JSON.parse(textOf('data'));

/** The trials that the page's own file holds. */
export function storedSource({ packed }: StoredPage): Source {
  let last: { id: string; trial: Promise<PackedTrial> } | undefined;
  const read = (id: string): Promise<PackedTrial> => {
    if (last?.id !== id) last = { id, trial: unpack(packed[id]) };
    return last.trial;
  };
  return {
    has: (id) => id in packed,
    evidence: read,
    async transcript(id) {
      const { events } = await read(id);
      if (!events) throw new Error('events.jsonl could not be read.');
      return { events, next: null, caught_up: true, anew: true };
    },
  };
}

async function unpack([pack, index]: [number, number] = [-1, 0]): Promise<PackedTrial> {
  // The evidence packs follow this script in the file, so that the page is drawn before they have loaded.
  if (document.readyState === 'loading') await new Promise((done) => addEventListener('DOMContentLoaded', done));
  try {
    const bytes = Uint8Array.from(atob(textOf(`pack-${pack}`)), (character) => character.charCodeAt(0));
    const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
    return (await new Response(json).json())[index];
  } catch (cause) {
    throw new Error('This file is damaged. Write the report again.', { cause });
  }
}
