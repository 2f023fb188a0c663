import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Harness } from '@bench/core/spi';

/** Each marker is written to one place only, so finding it in a request shows where the text came from. */
export const MARK = {
  notes: 'conformance-mark-notes',
  instructions: 'conformance-mark-instructions',
  skillDescription: 'conformance-mark-skill-description',
  skillBody: 'conformance-mark-skill-body',
  home: 'conformance-mark-host-home',
  variable: 'conformance-mark-host-variable',
  passed: 'conformance-mark-passed-variable',
  parent: 'conformance-mark-parent',
} as const;

export const SKILL = 'conformance-skill';
export const HOST_VARIABLE = 'CONFORMANCE_HOST_VARIABLE';
export const PASSED_VARIABLE = 'CONFORMANCE_PASSED_NAME';
/** Stands in a script or a file for the port of a server that the kit starts on loopback. */
export const OWN_PORT = 'CONFORMANCE_OWN_PORT';

type Files = Record<string, string>;

export function skill(name: string, description: string, body: string): string {
  return `---\nname: ${name}\ndescription: ${description}\n---\n${body}\n`;
}

export const TASK_FILES: Files = {
  'workspace/notes.txt': `${MARK.notes}\nbefore\n`,
  [`skills/${SKILL}/SKILL.md`]: skill(SKILL, MARK.skillDescription, MARK.skillBody),
};

/** Instructions and skills in the places where agents are known to look for them. */
export function decoys({ name, loginFile }: Harness, mark: string): Files {
  const folders = ['.', '.agents', '.claude', '.gemini', `.${name}`, `.config/${name}`, dirname(loginFile ?? '.')];
  return Object.fromEntries(
    folders.flatMap((folder) => [
      ...['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'].map((file) => [join(folder, file), `${mark}\n`]),
      [join(folder, 'skills', mark, 'SKILL.md'), skill(mark, mark, mark)],
    ]),
  );
}

export function writeFiles(dir: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
}
