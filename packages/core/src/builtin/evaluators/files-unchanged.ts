import { z } from 'zod';
import type { Evaluator } from '../../spec/spi/evaluator.js';
import { hasCacheName } from '../../system/files/caches.js';
import { counted } from '../../system/text/figures.js';
import { listed } from './findings.js';
import { oneOrMore, workspacePath } from './params.js';
import { matcher, namedIgnored } from './selection.js';

const params = z.strictObject({
  files: oneOrMore(workspacePath).optional(),
  except: oneOrMore(workspacePath).optional(),
  allow_added: z.boolean().default(false),
});

export const filesUnchanged: Evaluator<z.output<typeof params>> = {
  name: 'files_unchanged',
  params,
  readOnly: true,
  evaluate({ changes, ignoredChanges, given }, { files, except = [], allow_added }) {
    const [wanted, excepted] = [(files ?? ['.']).map(matcher), except.map(matcher)];
    const isGuarded = (path: string): boolean =>
      wanted.some((matches) => matches(path)) && !excepted.some((matches) => matches(path));
    // An ignored file is checked if `files` names it explicitly, or matches it and it was given and is not a cache.
    const named = new Set(files?.flatMap((pattern) => namedIgnored(ignoredChanges, pattern)));
    const ignored = ignoredChanges.filter(
      (change) => named.has(change) || (files && change.kind !== 'added' && !hasCacheName(change.path)),
    );
    const broken = [...changes, ...ignored].filter(
      ({ path, kind }) => isGuarded(path) && !(allow_added && kind === 'added'),
    );
    if (broken.length > 0) {
      return { passed: false, details: listed(broken.map(({ path, kind }) => `${path} was ${kind}`)) };
    }
    const paths = given.paths();
    const idle = files?.find((pattern) => !paths.some(matcher(pattern)));
    if (idle) throw new Error(`"${idle}" names no file that the agent was given`);
    return { passed: true, details: `${counted(paths.filter(isGuarded).length, 'file')} unchanged` };
  },
};
