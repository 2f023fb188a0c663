/** What the judge is shown of a text, and what it is told about the rest. */
interface Excerpt {
  text: string;
  omissions: string[];
}

/** In characters. Together they fit a context of 64,000 tokens. */
const ANSWER_LIMIT = 40_000;
const DIFF_LIMIT = 100_000;

/** The fewest characters that a file's diff is shortened to. Less would tell the judge nothing. */
const SMALLEST_SHARE = 2000;

export function answerExcerpt(answer: string): Excerpt {
  const over = answer.length - ANSWER_LIMIT;
  if (over <= 0) return { text: answer, omissions: [] };
  return {
    text: shorten(answer, ANSWER_LIMIT),
    omissions: [`the answer is too long to show whole, so ${over} characters in its middle are left out`],
  };
}

/** Drops the ignored files and caches, which follow the only line of `changes.patch` that starts with `#`. */
export function withoutIgnoredFiles(patch: string): string {
  return patch.slice(0, /(?<=^|\n)#/.exec(patch)?.index);
}

/** Files share the limit evenly, so that a lock file cannot crowd out the rest. The shallowest paths come first. */
export function diffExcerpt(patch: string, changedFiles: number): Excerpt {
  // In a patch, a line of content never starts like a header. Only a line feed ends a line there.
  const files = patch
    .split(/(?<=\n)(?=diff --git )/)
    .filter(Boolean)
    .map((file) => file.replace(/\nGIT binary patch\n.*/s, '\n(binary content)\n'))
    .sort((one, other) => depthOf(one) - depthOf(other));
  const share = Math.max(SMALLEST_SHARE, evenShare(files.map(({ length }) => length)));
  const shown: string[] = [];
  let room = DIFF_LIMIT;
  for (const file of files) {
    room -= Math.min(file.length, share);
    if (room < 0) break;
    shown.push(file);
  }
  const shortened = shown.filter(({ length }) => length > share).length;
  const missing = Math.max(files.length - shown.length, changedFiles - shown.length);
  return {
    text: shown.map((file) => shorten(file, share)).join(''),
    omissions: [
      ...(shortened > 0 ? [`the diff is too long to show whole, so ${shortened} of its files lack their middle`] : []),
      ...(missing > 0 ? [`the diff leaves out ${missing} of the changed files`] : []),
    ],
  };
}

function depthOf(file: string): number {
  return file.slice(0, file.indexOf('\n')).split('/').length;
}

/** The largest limit per file at which all files fit in `DIFF_LIMIT`. */
function evenShare(lengths: number[]): number {
  let room = DIFF_LIMIT;
  for (const [index, length] of lengths.sort((a, b) => a - b).entries()) {
    const share = Math.floor(room / (lengths.length - index));
    if (length > share) return share;
    room -= length;
  }
  return DIFF_LIMIT;
}

function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const half = Math.floor(limit / 2);
  const gap = `\n[${text.length - limit} characters left out]\n`;
  return text.slice(0, limit - half) + gap + text.slice(-half);
}
