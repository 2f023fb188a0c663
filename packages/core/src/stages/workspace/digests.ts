import { createHash, scryptSync } from 'node:crypto';
import type { Redactor } from '../../records/secrets/redactor.js';
import type { ChangeDigests } from '../../spec/stored/changes.js';
import type { BytePath } from '../../system/files/manifest.js';
import type { Attribute } from './attributes.js';
import { type Change, type Comparison, contentOf } from './compare.js';
import type { PatchContents } from './patch.js';

const DIGEST_BYTES = 8;

interface FinalState {
  included: PatchContents;
  attributes: readonly Attribute[];
  gitFiles: readonly BytePath[];
}

/** Digests of what an agent left, as it left it. A rebuilt workspace with the same digests is the same workspace. */
export function digestsOf(
  { included, attributes, gitFiles }: FinalState,
  { current }: Comparison,
  redactor: Redactor,
): ChangeDigests {
  function* filesOf(changes: readonly Change[]): Generator<Buffer> {
    for (const { path, is } of changes.toSorted((one, other) => (one.path < other.path ? -1 : 1))) {
      yield Buffer.from(`${path}\0${is?.type}\0${is?.size}\0`, 'latin1');
      if (is) yield contentOf(current(path));
    }
  }
  const linesOf = (lines: readonly string[]): Buffer[] =>
    lines.toSorted().map((line) => Buffer.from(`${line}\0`, 'latin1'));
  return {
    work: digestOf(filesOf(included.work), redactor),
    ignored: digestOf(filesOf(included.ignored), redactor),
    modes: digestOf(linesOf(attributes.map(({ path, mode }) => `${mode} ${path}`)), redactor),
    git: digestOf(linesOf(gitFiles), redactor),
  };
}

function digestOf(pieces: Iterable<Buffer>, redactor: Redactor): string {
  const [plain, redacted] = [createHash('sha256'), createHash('sha256')];
  const sink = redactor.stream((chunk) => redacted.update(chunk));
  for (const piece of pieces) {
    plain.update(piece);
    sink.push(piece);
  }
  sink.end();
  const [digest, salt] = [plain.digest(), redacted.digest()];
  // The patch shows everything but the secrets, so a fast hash would let its reader brute-force them.
  const stored = digest.equals(salt) ? digest : scryptSync(digest, salt, DIGEST_BYTES);
  return stored.toString('hex', 0, DIGEST_BYTES);
}
