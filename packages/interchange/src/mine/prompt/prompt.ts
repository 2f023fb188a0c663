import type { FileEdit } from '../git/change.js';
import { type Commit, messageOf } from '../git/history.js';
import type { Repository } from '../git/repository.js';
import { cleanMessage } from './message.js';
import { newNames } from './names.js';

/** The message of a commit. That of a merge is followed by those of its branch. Empty when nothing is left of them. */
export async function requestOf(
  repository: Repository,
  { hash }: Commit,
  { branch, people, edits }: { branch: readonly string[]; people: readonly string[]; edits: readonly FileEdit[] },
): Promise<string> {
  const code = edits.flatMap(({ added }) => added).join('\n');
  const messages: string[] = [];
  for (const commit of [hash, ...branch])
    messages.push(cleanMessage(await messageOf(repository, commit), people, code));
  // A pull request's title often repeats the first line of one of its commits.
  const plain = messages.map((message) => message.toLowerCase().replaceAll('`', ''));
  const isRepeated = (index: number): boolean =>
    plain.some((other, at) => other.startsWith(plain[index] ?? '') && (other !== plain[index] || at < index));
  return messages.filter((message, index) => message && !isRepeated(index)).join('\n\n');
}

/** The request, the names that an agent could not guess, and how to run the tests. */
export function promptOf(request: string, edits: readonly FileEdit[], run: string): string {
  const byFile = new Map<string, string[]>();
  for (const { name, parameters = '', file } of newNames(edits))
    byFile.set(file, [...(byFile.get(file) ?? []), ...(name ? [`\`${name}${parameters}\``] : [])]);
  const names = [...byFile].map(([file, own]) =>
    own.length > 0 ? `- ${own.join(', ')} in ${file}` : `- the module ${file}`,
  );
  return `${[
    request,
    ...(names.length > 0 ? [['The tests of this change use these new names:', ...names].join('\n')] : []),
    `Make this change in the repository. To run its tests: ${run}`,
  ].join('\n\n')}\n`;
}
