// A commit's message as a request: without what names a person, or leads to the commit.

import { literally } from '@bench/core/system';

const TRAILER =
  /^([a-z]+(-[a-z]+)*-(by|to|id|on|url)|cc|thanks|reviewers?|refs?|see-also|issue|bug|pr|git-svn-id|differential revision|github-(last-rev|pull-request)):\s/i;
const WITH_ADDRESS = /^[\w -]+: .*<\S+@\S+>\s*$/;
const BY_GIT =
  /^(\* )?(Merge (pull request|branch|branches|remote-tracking branch|tag|commit|in \S+ from|\S+ into) |This reverts commit |\(cherry picked from |See merge request |Apply suggestions? from |# (Conflicts:|\t)|-{3,}\s*$)/;
const LINK = String.raw`(?:(?:[\w.-]+/[\w.-]+)?#\d+|\bgh-\d+|https?://\S+/(?:issues|pull|commits?|merge_requests|compare)/[^\s),]*[^\s),.])`;
const LINKS = `${LINK}(?:(?:,? and|,)? +${LINK})*`;
const VERB = String.raw`\b(?:(?:fix|close|resolve|address)(?:e?[sd])?|refs?|see(?: also)?|updates|for|related(?: to)?)`;
/** In brackets, or as a sentence or clause of its own. Elsewhere the sentence needs a word in its place. */
const REFERENCE = new RegExp(
  String.raw` *[([](?:${VERB}:? *)?${LINKS}[)\]]|(?:^[*-]? *|(?<=[.!]) +|[,;] *)(?:(?:this )?${VERB}:? *(?:issue )?)?${LINKS}(?:\.(?= |$)|:(?= )| *$)|(?<!\b(?:with|in|of|by|from|to|on)) +(?:${VERB}:? *)?${LINKS} *$`,
  'gim',
);
const CREDIT =
  /(?:^|(?<=[.!(,] ?)) *(?:(?:[Mm]any |[Bb]ig )?[Tt]hanks?(?: you)?(?: to)?|[Kk]udos to|\/?cc|(?:[Aa]s |[Oo]riginally )?(?:[Rr]eported|[Ss]uggested|[Ff]ound|[Ss]potted|[Nn]oticed|[Rr]eviewed|[Cc]ontributed|[Pp]atch) by):? +[@\p{Lu}](?:[^.!)\n]|\.(?=\S))*[.!]?/gmu;
const HASH = /\b(?:commit +[0-9a-f]{7,64}|(?=[0-9a-f]*\d)(?=[0-9a-f]*[a-f])[0-9a-f]{7,64})\b/g;
const MENTION = /(?<![\w`/])@[\w-]+(?![\w/`(-]|\.\w)/g;
const ADDRESS = /<?[\w.+-]+@[\w-]+(?:\.[a-z][\w-]*)+>?/gi;

/**
 * @param people the names in the repository's history
 * @param code the commit's code. What it has too, such as a decorator or a checksum, is no person or commit
 */
export function cleanMessage(message: string, people: readonly string[], code: string): string {
  const lines = message.split(/\r?\n/);
  const inTrailers = lines.flatMap((line) => /^[\w-]+-by: *([^<]*[^<\s])/i.exec(line)?.[1] ?? []);
  const unlessInCode = (word: string) => (found: string) => (code.includes(found) ? found : word);
  let text = lines
    .filter(
      (line, index) => !BY_GIT.test(line) && !(index > 0 && (TRAILER.test(line.trim()) || WITH_ADDRESS.test(line))),
    )
    .join('\n')
    .replace(CREDIT, '')
    .replace(REFERENCE, '')
    .replace(new RegExp(`(?:issue |PR )?${LINK}`, 'gi'), unlessInCode('an issue'))
    .replace(ADDRESS, unlessInCode('someone'))
    .replace(MENTION, unlessInCode('someone'))
    .replace(HASH, unlessInCode('an earlier commit'));
  // A name of one small word may be an ordinary word, and so may a name that begins a sentence.
  for (const name of [...people, ...inTrailers].filter((name) => text.includes(name) && /\s|^\p{Lu}|\d/u.test(name))) {
    const start = /\s/.test(name) ? '(?<![\\p{L}\\d])' : '(?<=[\\p{Ll},] )';
    text = text.replace(new RegExp(`${start}${literally(name)}(?![\\p{L}\\d])`, 'gu'), unlessInCode('someone'));
  }
  return text
    .replace(/(?<=\s)\( *\)|,(?= *$)/gm, '')
    .replace(/[ \t]+$/gm, '')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}
