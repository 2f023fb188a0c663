import { readFileSync } from 'node:fs';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import { gradingPaths } from '../../plan/withheld.js';
import { isReadable } from '../../stages/workspace/prepare.js';
import { withAccess } from '../../system/files/access.js';
import { pathIn, takeManifest } from '../../system/files/manifest.js';
import { statOf } from '../../system/files/paths.js';

const WITHHELD = '[a line of a hidden file]';
/** A shorter line, such as `});`, gives nothing away and is found everywhere. */
const SHORTEST = 6;
/** A long line is looked for in pieces of this length, since test runners cut such lines. */
const PIECE = 40;

/** Takes out each line that quotes a hidden file, a grading script or the solution, as a stack trace does. */
export async function withholdHidden(task: ResolvedTask, text: string): Promise<string> {
  const quoted = new Set<string>();
  for (const file of await hiddenFiles(task)) {
    for (const line of readFileSync(file, 'utf8').split(/[\r\n]/)) {
      for (const piece of piecesOf(line.trim())) if (text.includes(piece)) quoted.add(piece);
    }
  }
  const pieces = [...quoted];
  return text
    .split('\n')
    .map((line) => (pieces.some((piece) => line.includes(piece)) ? WITHHELD : line))
    .filter((line, index, lines) => line !== WITHHELD || lines[index - 1] !== WITHHELD)
    .join('\n');
}

function piecesOf(line: string): string[] {
  if (line.length <= 2 * PIECE) return line.length < SHORTEST ? [] : [line];
  const whole = Array.from({ length: Math.floor(line.length / PIECE) }, (_, index) => index * PIECE);
  return [...whole.map((start) => line.slice(start, start + PIECE)), line.slice(-PIECE)];
}

function hiddenFiles(task: ResolvedTask): Promise<(string | Buffer)[]> {
  return withAccess(async (access) =>
    [...new Set([...task.hidden, ...gradingPaths([task])])].flatMap((path): (string | Buffer)[] => {
      if (statOf(path)?.isFile()) return [path];
      return [...takeManifest(path, access)]
        .filter(([, entry]) => entry.type !== 'link' && isReadable(entry))
        .map(([name]) => pathIn(path, name));
    }),
  );
}
