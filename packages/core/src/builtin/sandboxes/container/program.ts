import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { isImagePath } from '../../../system/files/links.js';
import { pathAndParents, realPath } from '../../../system/files/paths.js';
import { type Environment, findProgram } from '../../../system/processes/program.js';
import { programHeader } from '../../../system/processes/startable.js';
import type { Refusal } from './probe.js';

/** How a Mach-O program begins: one for a 64-bit processor, and the two kinds for several processors. */
const MACH_O_STARTS = ['cffaedfe', 'cafebabe', 'cafebabf'];

const manifestSchema = z.object({ optionalDependencies: z.record(z.string(), z.unknown()) });

/** A harness's program is mounted from the host, so Linux must be able to run it. System programs are the image's. */
export function refuseProgram(command: string, env: Environment): Refusal | undefined {
  const found = findProgram(command, env);
  const path = found && realPath(found);
  if (!path || isImagePath(path) || !(isMachO(path) || launchesMacosBuild(path))) return undefined;
  return {
    reason: `${found} is a program for macOS (Mach-O), which no Linux container can run`,
    fix: 'run bench on Linux, such as in a virtual machine, or set sandbox to none',
  };
}

function isMachO(path: string): boolean {
  return MACH_O_STARTS.includes(programHeader(path, 4).toString('hex'));
}

/** Whether an npm launcher script, such as Codex's, has only the macOS build of its real program installed. */
function launchesMacosBuild(script: string): boolean {
  const above = pathAndParents(dirname(script));
  const manifest = above.map((dir) => join(dir, 'package.json')).find(existsSync);
  if (!manifest?.includes('/node_modules/')) return false;
  const optional = manifestSchema.safeParse(JSON.parse(readFileSync(manifest, 'utf8'))).data?.optionalDependencies;
  const installed = Object.keys(optional ?? {}).filter((name) =>
    above.some((dir) => existsSync(join(dir, 'node_modules', name))),
  );
  return installed.some((name) => name.includes('darwin')) && !installed.some((name) => name.includes('linux'));
}
