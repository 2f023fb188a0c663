// Recognises a text in a request, although a harness may number its lines, escape it or leave its comments out.

const MAX_PHRASES = 12;
const TELLING_LENGTH = 12;
/** The share of a text's phrases that must be found. A harness may put an imported file in place of a line. */
const FOUND_SHARE = 0.8;
const DESCRIPTION_START = 80;

/** The longest stretch that no format would escape. */
function plainest(line: string): string {
  const stretches = line.split(/[^\p{L}\p{N} _,.-]| {2,}/u).map((stretch) => stretch.trim());
  return stretches.reduce((longest, next) => (next.length > longest.length ? next : longest));
}

/** Phrases from all over a Markdown file. Empty when it says nothing. */
export function phrasesOf(markdown: string): string[] {
  const body = markdown.replace(/^---\r?\n.*?\n---/s, '').replace(/<!--.*?-->/gs, '');
  const all = [...new Set(body.split('\n').map(plainest))].filter((phrase) => /[\p{L}\p{N}]/u.test(phrase));
  const telling = all.filter(({ length }) => length >= TELLING_LENGTH);
  const phrases = telling.length > 0 ? telling : all;
  const stride = Math.ceil(phrases.length / MAX_PHRASES);
  return phrases.filter((_, index) => index % stride === 0);
}

/** A phrase from the start of a description, since a harness may cut a long one. */
export function openingPhrase(description: string): string {
  return plainest(description.slice(0, DESCRIPTION_START));
}

export function holdsPhrases(text: string, phrases: readonly string[]): boolean {
  let mayLack = Math.floor(phrases.length * (1 - FOUND_SHARE));
  return phrases.length > 0 && phrases.every((phrase) => text.includes(phrase) || mayLack-- > 0);
}
