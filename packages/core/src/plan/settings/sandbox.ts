import { join } from 'node:path';
import { type ContainerOptions, containerOptions } from '../../builtin/sandboxes/container/settings.js';
import type { SandboxSetting } from '../../spec/schema/sandbox.js';
import { statOf } from '../../system/files/paths.js';
import { suggest } from '../../system/text/suggest.js';
import { locate, locateInTask } from '../scope/files.js';
import { setterOf } from '../scope/merge.js';
import { parseAt, report, type Scope } from '../scope/scope.js';

export interface ResolvedSandbox {
  /** `auto` is settled on the machine that runs the trial. */
  name: string;
  /** The output of the sandbox's schema. */
  options?: unknown;
  readable?: string[];
}

/** The container's options. Undefined when the sandbox is not a container. */
export function containerOf({ name, options }: ResolvedSandbox): ContainerOptions | undefined {
  return name === 'container' ? containerOptions.safeParse(options).data : undefined;
}

const KEY = ['sandbox'];

export function resolveSandbox(scope: Scope, setting: SandboxSetting = 'auto'): ResolvedSandbox {
  const { use, readable, options, ...container } = typeof setting === 'string' ? { use: setting } : setting;
  const name = use ?? (container.container || container.build ? 'container' : 'auto');
  const { sandboxes } = scope.resolution.registry;
  const sandbox = sandboxes.get(name);
  const resolved: ResolvedSandbox = { name };
  if (readable?.length) {
    resolved.readable = readable.flatMap((path) => locate(scope, [...KEY, 'readable'], path, 'any') ?? []);
  }
  if (!sandbox && name !== 'auto') {
    const fix = suggest(name, ['auto', ...sandboxes.keys()]);
    report(scope, use === setting ? KEY : [...KEY, 'use'], { message: `"${name}" is not a known sandbox`, fix });
    return resolved;
  }

  const isContainer = name === 'container';
  for (const key of isContainer ? [] : Object.keys(container)) {
    const fix = 'remove it, or write sandbox: {container: IMAGE}';
    report(scope, [...KEY, key], { message: `is for a container, and the sandbox is "${name}"`, fix });
  }
  if (options && (isContainer || !sandbox)) {
    report(scope, [...KEY, 'options'], { message: `is not taken by the sandbox "${name}"`, fix: 'remove it' });
  }
  if (!sandbox) return resolved;
  if (!isContainer)
    return { ...resolved, options: parseAt(scope, [...KEY, 'options'], sandbox.options, options ?? {}) };
  const parsed = parseAt(scope, KEY, containerOptions, container);
  return { ...resolved, options: parsed?.build ? { ...parsed, build: locateBuild(scope, parsed.build) } : parsed };
}

/** The build sees all of its folder, so one that a task names must be inside the task's own. */
function locateBuild(scope: Scope, written: string): string | undefined {
  const key = [...KEY, 'build'];
  const folder = (setterOf(scope.layers, key) === scope.task ? locateInTask : locate)(scope, key, written, 'folder');
  if (folder && !statOf(join(folder, 'Dockerfile'))?.isFile()) {
    report(scope, key, { message: `"${written}" holds no Dockerfile`, fix: 'name the folder of one' });
  }
  return folder;
}
