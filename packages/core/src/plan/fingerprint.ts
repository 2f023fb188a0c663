import { isAbsolute, join, relative } from 'node:path';
import type { ScriptedModel } from '../spec/spi/mock.js';
import { type Fingerprint, INDIRECT } from '../spec/stored/result.js';
import { cached } from '../system/data/cached.js';
import { Imports } from '../system/files/imports.js';
import { statOf } from '../system/files/paths.js';
import { WatchedPath } from '../system/files/watched-path.js';
import { sha256 } from '../system/text/digest.js';
import type { ResolvedTask } from './settings/resolved.js';

const DIGEST_LENGTH = 16;

/** The keys left out of the fingerprint. Every other key counts, so a new setting is covered by default. */
const IGNORED = new Set([
  ...[
    'id',
    'arm',
    'suite',
    'description',
    'tags',
    'file',
    'dir',
    'origins',
    'solution',
    'solution_run',
    'solution_at',
    'solution_answer',
    'min_pass_rate',
    'allowlist',
  ],
  // A login file may be renewed before a run is resumed, and `skills` covers the plugins.
  ...['agent.login_file', 'agent.plugins'],
  // A row counts through the values that it fills in, so editing one row does not affect the other rows.
  'row',
  // The bundle's hash covers its files.
  'bundle.files',
  // The commit identifies the contents, wherever the repository is.
  ...['workspace.git.repo', 'workspace.git.gitDir', 'workspace.git.submodules', 'workspace.git.lfs'],
  // A result that was made in time is the same under any limit.
  'prepare.timeout_seconds',
  // Hops are whole tasks, and `heal.settings` covers them.
  'heal.hops',
  // Baselines are created and changed during a run.
  'snapshot.dir',
  // Toolchains and caches, which belong to the machine.
  'sandbox.readable',
]);

/** Keys that are hashed as written: a string under them that looks like a path is only text. */
const VERBATIM =
  /^((arm_)?prompt|prepare|instructions|input|mock(_judge|_user)?|follow_ups|user|snapshot|heal|evaluation|agent(?!\.program$)|mcp_servers(?!.*\.path$)|server|report|policy\.commands|sandbox(?!\.options\.build$)|(workspace|arm_files)\.files)(\.|$)/;

/** Folders that count by path and not by content: they are too large to read, and change during a run. */
const BY_LOCATION = ['policy.root', 'store_root'];

interface Print {
  fingerprint: Fingerprint;
  /** The files and folders whose contents it covers. */
  paths: Set<WatchedPath>;
}

interface FingerprintCache {
  tasks: WeakMap<ResolvedTask, Promise<Print>>;
  paths: Map<string, WatchedPath>;
  imports: Imports;
}

type Run = { mockLlm?: ScriptedModel };

const caches = new WeakMap<Run, FingerprintCache>();

/** Hashes each part of a task. Files count by their content, and each is read once per run. */
export async function fingerprintOf(run: Run, task: ResolvedTask): Promise<Fingerprint> {
  return (await printOf(run, task)).fingerprint;
}

/** Throws when one of the task's files was edited after its fingerprint was taken, so that the two no longer agree. */
export async function assertUnedited(run: Run, task: ResolvedTask): Promise<void> {
  for (const watched of (await printOf(run, task)).paths) {
    if (!(await watched.hasChanged())) continue;
    const fix = 'undo the edit and resume the run, or resume it with --rerun-changed';
    throw new Error(`${watched.path} was edited while the run went on: ${fix}`);
  }
}

function printOf(run: Run, task: ResolvedTask): Promise<Print> {
  const cache = caches.get(run) ?? { tasks: new WeakMap(), paths: new Map(), imports: new Imports() };
  caches.set(run, cache);
  const print = cache.tasks.get(task) ?? takePrint(task, Boolean(run.mockLlm), cache);
  cache.tasks.set(task, print);
  return print;
}

async function takePrint(task: ResolvedTask, mock: boolean, cache: FingerprintCache): Promise<Print> {
  const paths = new Set<WatchedPath>();
  /** By part, what it depends on without naming it. */
  const indirect = new Map<string, unknown[]>();

  function contentOf(path: string): Promise<string> {
    const watched = cached(cache.paths, path, () => new WatchedPath(path));
    paths.add(watched);
    return watched.digest;
  }

  async function ofFile(path: string, key: string): Promise<string> {
    const [part = key] = key.split('.');
    for (const imported of cache.imports.ownFilesOf(path))
      cached(indirect, part, () => []).push(await contentOf(imported));
    return contentOf(path);
  }

  async function ofText(text: string, key: string): Promise<unknown> {
    if (BY_LOCATION.includes(key)) return relative(task.dir, text);
    if (!VERBATIM.test(key) && isAbsolute(text)) return ofFile(text, key);
    const program = programIn(text, task.dir);
    return program ? [text, await ofFile(program, key)] : text;
  }

  /** Keys are sorted, and what is empty equals what is unset. */
  async function canonical(value: unknown, key: string): Promise<unknown> {
    if (IGNORED.has(key)) return undefined;
    if (typeof value === 'string') return ofText(value, key);
    if (typeof value !== 'object' || value === null) return value;
    const entries = [];
    for (const [name, item] of Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) {
      const form = await canonical(item, `${key}.${name}`);
      if (form !== undefined) entries.push([name, form]);
    }
    return entries.length > 0 ? entries : undefined;
  }

  const parts = {
    ...task,
    // Apart, so that a comparison can tell another wording from another task.
    prompt: task.arm_prompt?.original ?? task.prompt,
    arm_prompt: task.arm_prompt?.template,
    hidden: task.hidden.filter((path) => path !== task.solution && path !== task.row?.file),
    // A default is no part of the task, so it does not set a stored trial apart from the same task today.
    network: task.network.isDefault ? undefined : task.network,
    policy: { ...task.policy, observe: task.policy.observe ?? 'events' },
    mock: mock ? task.mock : undefined,
    mock_judge: mock ? task.mock_judge : undefined,
    mock_user: mock ? task.mock_user : undefined,
    // An empty allowlist leaves the agent no tools, so it must not count as unset.
    agent: { ...task.agent, allowed_tools: task.agent.allowed_tools && noneIfEmpty(task.agent.allowed_tools) },
    mcp_servers: task.mcp_servers?.map((server) => ({
      ...server,
      allowed: server.allowed && noneIfEmpty(server.allowed),
    })),
  };
  const fingerprint: Fingerprint = {};
  for (const [part, value] of Object.entries(parts)) {
    const form = await canonical(value, part);
    if (form !== undefined) fingerprint[part] = digestOf(form);
  }
  // The solution decides which of a command's tests must pass.
  if (task.evaluation.some(({ name }) => name === 'command')) {
    const solution = [task.solution && (await contentOf(task.solution)), task.solution_run, task.solution_at];
    cached(indirect, 'evaluation', () => []).push(solution);
  }
  for (const [part, form] of indirect) fingerprint[part + INDIRECT] = digestOf(form);
  return { fingerprint, paths };
}

function digestOf(form: unknown): string {
  return sha256(JSON.stringify(form)).slice(0, DIGEST_LENGTH);
}

/** The file beside the task that a word of a command names, alone or inside a line of shell. */
function programIn(word: string, taskDir: string): string | undefined {
  const rest = word.split('{{task_dir}}/')[1];
  if (rest === undefined) return undefined;
  const names = [rest, rest.replace(/[\s'";|&].*/s, '')];
  return names.map((name) => join(taskDir, name)).find((path) => statOf(path)?.isFile());
}

function noneIfEmpty(tools: string[]): string[] | 'none' {
  return tools.length > 0 ? tools : 'none';
}
