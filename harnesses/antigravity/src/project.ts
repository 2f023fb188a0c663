// The workspace's own rules and skills. The SDK reads none of its hooks, subagents or MCP servers.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';

/** The names that Antigravity is told to look for, at the root and in each of `FOLDERS`. */
export const RULE_FILES = ['AGENTS.md', 'GEMINI.md'];
const FOLDERS = ['.agents', '.agent', '_agents', '_agent'];

const INSTRUCTIONS = /^([._]agents?\/)?(AGENTS|GEMINI)\.md$/;
const RULE = /^[._]agents?\/rules\/[^/]+\.md$/;
const SKILL = /^[._]agents?\/skills\/[^/]+\/SKILL\.md$/;
const INCLUDE = /@\[[^\]]*\]\(([^)]+)\)/g;

/** A rule without one of these triggers is never loaded. */
const triggerOf = (text: string): string | undefined =>
  /^trigger:\W*(always_on|glob|model_decision)/m.exec(/^---\r?\n(.*?)\n---/s.exec(text)?.[1] ?? '')?.[1];

export const skillFolders = (workspace: string): string[] => FOLDERS.map((name) => join(workspace, name, 'skills'));

export function projectFiles(files: ReadonlyMap<string, string>): string[] {
  const rules = [...files].filter(([path, text]) => INSTRUCTIONS.test(path) || (RULE.test(path) && triggerOf(text)));
  const loaded = rules.flatMap(([path, text]) => [
    path,
    ...[...text.matchAll(INCLUDE)].map(([, target = '']) => posix.join(posix.dirname(path), target)),
  ]);
  return [...files.keys()].filter((path) => loaded.includes(path) || SKILL.test(path));
}

/** A rule that 0.1.22 adds to the result of a matching read, whatever it is told. */
export function findGlobRule(workspace: string): string | undefined {
  const statOf = (path: string) => (existsSync(join(workspace, path)) ? statSync(join(workspace, path)) : undefined);
  return FOLDERS.map((name) => `${name}/rules`)
    .filter((folder) => statOf(folder)?.isDirectory())
    .flatMap((folder) => readdirSync(join(workspace, folder)).map((name) => `${folder}/${name}`))
    .filter((path) => RULE.test(path) && statOf(path)?.isFile())
    .find((path) => triggerOf(readFileSync(join(workspace, path), 'utf8')) === 'glob');
}
