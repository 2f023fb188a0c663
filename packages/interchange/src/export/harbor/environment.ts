import { realpathSync } from 'node:fs';
import { BUILT_IN_PLACEHOLDERS, containerOf, type ResolvedTask } from '@bench/core/plan';
import { fillPlaces } from '@bench/core/trial';
import type { FileContent } from '../../conversion/conversion.js';

const DEFAULT_IMAGE = 'docker.io/library/node:24';
const SKILLS_DIR = '/skills';

const NEEDS_NODE = `RUN node -e 'process.exit(Number(parseInt(process.versions.node) < 20))' \\
  || { echo 'tests/test.sh needs Node.js 20 or newer: install it above this line' >&2; exit 1; }`;

export function workdirOf({ sandbox }: ResolvedTask): string {
  const { workdir = '/' } = containerOf(sandbox) ?? {};
  return workdir === '/' ? '/workspace' : workdir;
}

/** The built-in placeholders in a value, other than `filled`. Only a trial that bench runs can fill them. */
export function unfilledIn(value: unknown, filled: readonly string[]): string[] {
  const json = JSON.stringify(value ?? '');
  const names = [...BUILT_IN_PLACEHOLDERS.keys()].filter((name) => !filled.includes(name));
  return names.map((name) => `{{${name}}}`).filter((placeholder) => json.includes(placeholder));
}

/** The workspace as the agent is given it, under `folder`. */
export function startingFiles(task: ResolvedTask, folder: string): Record<string, FileContent> {
  const { template, files = {} } = task.workspace;
  const places = { workspace: workdirOf(task) };
  const written = Object.entries(files).map(([path, text]) => [
    `${folder}/${path}`,
    { text: fillPlaces(text, places) },
  ]);
  return { ...(template && { [folder]: { copyOf: realpathSync(template) } }), ...Object.fromEntries(written) };
}

/** The `environment` folder, and the table of that name. */
export function environmentOf(task: ResolvedTask) {
  const container = containerOf(task.sandbox);
  const workdir = workdirOf(task);
  const workspace = startingFiles(task, 'environment/workspace');
  const skills = task.skills.map(({ name, dir }) => [`environment/skills/${name}`, { copyOf: realpathSync(dir) }]);
  const dockerfile = [
    `FROM ${container?.container ?? DEFAULT_IMAGE}`,
    // Under bench, too, the image's entry point and user are not kept.
    ...(container ? ['USER 0:0', 'ENTRYPOINT []', NEEDS_NODE] : []),
    ...(skills.length > 0 ? [`COPY skills ${SKILLS_DIR}`] : []),
    `WORKDIR ${workdir}`,
    // Empties the folder, since under bench the workspace hides whatever the image has there.
    ...(container?.workdir ? ['RUN rm -rf ./* ./.[!.]* ./..?*'] : []),
    ...(Object.keys(workspace).length > 0 ? ['COPY workspace ./'] : []),
  ];
  const files: Record<string, FileContent> = {
    'environment/Dockerfile': { text: `${dockerfile.join('\n')}\n` },
    ...workspace,
    ...Object.fromEntries(skills),
  };
  const { cpus, memory_mb, env } = container ?? {};
  return { files, table: { workdir, cpus, memory_mb, env, skills_dir: skills.length > 0 ? SKILLS_DIR : undefined } };
}
