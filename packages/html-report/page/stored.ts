// The same build wrote the data and this script, so the data is read unchecked.
import type { Evidence, ReportData } from '../src/data.js';

const textOf = (id: string): string => document.getElementById(id)?.textContent ?? '';

export const readData = (): ReportData => JSON.parse(textOf('data'));

export async function unpack([pack, index]: [number, number]): Promise<Evidence> {
  // The evidence packs follow this script in the file, so that the page is drawn before they have loaded.
  if (document.readyState === 'loading') await new Promise((done) => addEventListener('DOMContentLoaded', done));
  const bytes = Uint8Array.from(atob(textOf(`pack-${pack}`)), (character) => character.charCodeAt(0));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  return (await new Response(json).json())[index];
}
