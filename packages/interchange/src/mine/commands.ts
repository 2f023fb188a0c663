import { wordsOf } from './command.js';
import type { Repository } from './git/repository.js';
import { propose } from './proposal/index.js';

export interface GivenCommands {
  run?: string;
  /** False for none, not even a proposed one. */
  prepare?: string | false;
}

export interface Commands {
  run: string[];
  prepare?: { run: string[]; cache_key?: string[] };
  /** The file from which one of them was proposed. */
  from?: string;
}

/** The commands for a commit: those that the user gave, and else the proposed ones. Undefined with no test command. */
export async function commandsAt(
  repository: Repository,
  commit: string,
  tests: readonly string[],
  given: GivenCommands,
): Promise<Commands | undefined> {
  const files = {
    paths: new Set(await repository.filesAt(commit)),
    read: (path: string) => repository.textAt(commit, path),
  };
  const proposal = await propose(files, tests);
  const proposed = given.prepare === undefined ? proposal?.prepare : undefined;
  const activate = proposed && given.run ? proposal?.activate : undefined;
  const run = given.run ? [activate ?? [], given.run].flat().join(' && ') : proposal?.run;
  if (!run) return undefined;
  // A command of the user's may build anything, so it gets no cache key, and runs for each commit.
  const prepare = given.prepare || proposed;
  return {
    run: wordsOf(run),
    prepare: prepare ? { run: wordsOf(prepare), cache_key: proposed ? proposal?.cacheKey : undefined } : undefined,
    from: proposed || !given.run ? proposal?.from : undefined,
  };
}
