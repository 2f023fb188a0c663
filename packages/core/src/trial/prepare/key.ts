import type { Host } from '../../host/host.js';
import { pathsAfter } from '../../plan/scope/files.js';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import { containerOf } from '../../plan/settings/sandbox.js';
import { digestContent } from '../../system/files/content-digest.js';
import { namedBy } from '../../system/files/globs.js';
import { realPath, statOf } from '../../system/files/paths.js';
import { findProgram } from '../../system/processes/program.js';
import { sha256 } from '../../system/text/digest.js';
import type { Source } from './source.js';

/** What is installed for one version of these may not work with another. */
const TOOLCHAINS = ['node', 'python3', 'go', 'cargo', 'java', 'ruby'];

const toolchains = new WeakMap<Host['env'], unknown>();

function toolchainsOf({ env }: Host): unknown {
  if (!toolchains.has(env)) {
    const paths = TOOLCHAINS.flatMap((name) => findProgram(name, env) ?? []).map(realPath);
    toolchains.set(env, [process.platform, process.arch, paths.map((path) => [path, statOf(path)?.size])]);
  }
  return toolchains.get(env);
}

/** All that the result of a task's `prepare` is taken to depend on. Tasks with the same key may share a result. */
export async function keyOf(host: Host, task: ResolvedTask, source: Source): Promise<string> {
  const { run = [], cache_key, env } = task.prepare ?? {};
  const scripts = run.flatMap((word) => pathsAfter('{{task_dir}}', word, task.dir));
  const isNamed = namedBy(cache_key ?? []);
  const files = cache_key ? [...source.files].filter(([path]) => isNamed(path)).sort() : source.id;
  const { build } = containerOf(task.sandbox) ?? {};
  const sandbox = [host.sandboxes.nameOf(task), task.sandbox.options, build && (await digestContent(build))];
  const contents = await Promise.all(scripts.map((file) => digestContent(file)));
  return sha256(JSON.stringify([run, contents, env, files, Boolean(task.workspace.git), sandbox, toolchainsOf(host)]));
}
