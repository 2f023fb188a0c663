import { dirname, isAbsolute, join } from 'node:path';
import { isInside, realPath } from '@bench/core/system';
import { type Draft, Untranslatable } from '../draft/draft.js';
import { SourceCopy } from './source-copy.js';
import { assigns, namesReadByCode, usesInShell } from './variables.js';

export interface CommandNeeds {
  /** `NAME=VALUE` for each variable that stands for a folder of the source, leading to that folder's copy. */
  settings: string[];
  /** The other variables that the command takes from the user. */
  variables: string[];
  /** Those that only its scripts read, which may well do without them. */
  scriptVariables: string[];
}

/** The folder of the source that a variable stands for: `TASK_DIR`, or one that the user has set for the import. */
function folderOf(name: string, draft: Draft): string | undefined {
  if (name === 'TASK_DIR') return realPath(draft.dir);
  const value = process.env[name];
  return value && isAbsolute(value) && isInside(realPath(draft.root), realPath(value)) ? realPath(value) : undefined;
}

/** Refuses a task whose commands name a file through a variable that leads nowhere in the source. */
export function requireFolderVariables(commands: readonly string[], draft: Draft): void {
  for (const { name, path, hasDefault } of commands.flatMap(usesInShell)) {
    const value = process.env[name];
    // A value that is no path, such as a server's address, is not the import's concern.
    if (!path || hasDefault || folderOf(name, draft) || (value && !isAbsolute(value))) continue;
    throw new Untranslatable(
      value
        ? `its commands use $${name}, which leads outside ${draft.root}; import a folder that holds both`
        : `its commands use $${name}, which is not set; set it as for coder-eval, and import again`,
    );
  }
}

/** Copies the source's files that a shell command needs to the task's folder `into`, and lists its variables. */
export function commandNeeds(command: string, into: string, draft: Draft): CommandNeeds {
  const uses = usesInShell(command);
  const copy = new SourceCopy(into, draft);
  // Locate all before copying any, so that a command which is left out leaves no files.
  const named = uses.flatMap(({ name, path }) => {
    const folder = folderOf(name, draft);
    if (!folder) return [];
    draft.locate(`.${path}`, `$${name}`, [folder]);
    return join(folder, `.${path}`);
  });
  for (const path of named) copy.addNamed(path, command);

  const foldersOf = (names: readonly string[]): string[] => names.flatMap((name) => folderOf(name, draft) ?? []);
  // A command may hold a script of its own, as `python -c` does.
  const readInline = namesReadByCode(command);
  copy.addMentioned(command, foldersOf(readInline));

  const inCommand = new Set([...uses.map(({ name }) => name), ...readInline]);
  const names = new Set(inCommand);
  // The map grows while it is read.
  for (const [script, code] of copy.scripts) {
    const read = script.endsWith('.sh') ? usesInShell(code).map(({ name }) => name) : namesReadByCode(code);
    for (const name of read) names.add(name);
    copy.addMentioned(code, [dirname(script), ...foldersOf(read)]);
  }

  const needs: CommandNeeds = { settings: [], variables: [], scriptVariables: [] };
  for (const name of [...names].filter((name) => !assigns(command, name))) {
    const folder = folderOf(name, draft);
    if (folder) needs.settings.push(`${name}={{task_dir}}/${copy.addEmptyFolder(folder)}`);
    else needs[inCommand.has(name) ? 'variables' : 'scriptVariables'].push(name);
  }
  if (needs.settings.length > 0) {
    draft.lost(`files that no command or script names: copy into ${into}/ whatever else they read`);
  }
  return needs;
}
