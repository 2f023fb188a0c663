// A rough reading of source text, which does for the usual languages.

const STRING = String.raw`"{3}[^]*?"{3}|'{3}[^]*?'{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\x60(?:\\.|[^\x60\\])*\x60`;
const COMMENTS = { hash: '#.*', slash: String.raw`//.*|/\*[^]*?\*/` };

function piecesOf(path: string): RegExp {
  return new RegExp(`(${STRING})|${/\.(py|pyx|rb|sh)$/.test(path) ? COMMENTS.hash : COMMENTS.slash}`, 'g');
}

/** The text with its comments and strings blanked, line for line. */
export function codeOf(path: string, text: string): string {
  return text.replace(piecesOf(path), (piece) => piece.replace(/[^\n]/g, ' '));
}

export function withoutComments(path: string, text: string): string {
  return text.replace(piecesOf(path), '$1');
}

/** The strings of one line that begin on one of these lines of the file, without their quotes. */
export function stringsIn(path: string, text: string, lines: readonly string[]): string[] {
  const wanted = lines.join('\n');
  return [...text.matchAll(piecesOf(path))].flatMap(([, string]) =>
    string && !/\n|^("{3}|'{3})/.test(string) && wanted.includes(string) ? string.slice(1, -1) : [],
  );
}

/** The code of just these lines of a file. */
export function codeOfLines(path: string, text: string, lines: readonly string[]): string {
  const [wanted, code] = [new Set(lines), codeOf(path, text).split('\n')];
  return text
    .split(/\r?\n/)
    .flatMap((line, index) => (wanted.has(line) ? (code[index] ?? []) : []))
    .join('\n');
}

export function hasWord(text: string, word: string): boolean {
  return text.split(/[^\w$]+/).includes(word);
}

/** The lines that are long enough to be recognised elsewhere, with their spaces evened out. */
export function tellingLines(lines: readonly string[], length: number): string[] {
  return lines.map(evenSpaces).filter((line) => line.length >= length);
}

export function evenSpaces(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
