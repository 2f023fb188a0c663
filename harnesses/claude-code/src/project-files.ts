// Which of a workspace's instruction files Claude Code loads.
import { posix } from 'node:path';

const CLAUDE_MD = /^(.*?)(?<=^|\/)(?:(?:\.claude\/)?CLAUDE|CLAUDE\.local)\.md$/;
const AGENTS_MD = /^(.*?)(?<=^|\/)(?:\.claude\/)?AGENTS\.md$/;
const RULE = /(^|\/)\.claude\/rules\/.+\.md$/;
const SKILL = /^\.claude\/skills\/[^/]+\/SKILL\.md$/;
const USER_ONLY = /^disable-model-invocation:\W*true/m;

const MAX_IMPORT_DEPTH = 4;
const CODE_OR_COMMENT = /^ *(```|~~~).*?^ *\1|`[^`\n]*`|<!--.*?-->|(?<=\n\n) {4}[^\n]*/gms;
const IMPORT = /(?<=^|[\s*[])@((?:\\ |[^\s#*\]])+)/g;

function importsOf(path: string, text: string): string[] {
  return [...text.replace(CODE_OR_COMMENT, ' ').matchAll(IMPORT)].map(([, target = '']) =>
    posix.join(posix.dirname(path), target.replaceAll('\\ ', ' ').replace(/[.,;:!?)]+$/, '')),
  );
}

export function projectFiles(files: ReadonlyMap<string, string>): string[] {
  const paths = [...files.keys()];
  const instructed = new Set(
    paths.flatMap((path) => (files.get(path)?.trim() && CLAUDE_MD.exec(path)?.slice(1)) || []),
  );
  /** An AGENTS.md loads only when neither its own folder nor the root has a CLAUDE.md. */
  const standsIn = (path: string): boolean => {
    const folder = AGENTS_MD.exec(path)?.[1];
    return folder !== undefined && !instructed.has(folder) && !instructed.has('');
  };
  let loaded = paths.filter((path) => CLAUDE_MD.test(path) || RULE.test(path) || standsIn(path));
  for (let depth = 0; depth < MAX_IMPORT_DEPTH; depth++) {
    loaded = [...new Set(loaded.flatMap((path) => [path, ...importsOf(path, files.get(path) ?? '')]))];
  }
  const isOffered = (path: string): boolean => SKILL.test(path) && !USER_ONLY.test(files.get(path) ?? '');
  return paths.filter((path) => loaded.includes(path) || isOffered(path));
}
