// Errors carry their class names under a global symbol, so that `instanceof` holds across duplicate installs.
import { someOf } from './text/figures.js';

const KINDS: unique symbol = Symbol.for('bench.error.kinds');

/** Bad configuration or a broken environment. What goes wrong inside a trial is recorded, never thrown. */
export class BenchError extends Error {
  protected static readonly kind: string = 'BenchError';
  /** The exit code of the command line: 2, or 3 for a security violation. */
  readonly exitCode: 2 | 3;

  constructor(message: string, options: { cause?: unknown; exitCode?: 2 | 3 } = {}) {
    super(message, options);
    this.exitCode = options.exitCode ?? 2;
    this.name = new.target.kind;
    const kinds: string[] = [];
    for (let type = new.target; type.kind; type = Object.getPrototypeOf(type)) kinds.push(type.kind);
    Object.defineProperty(this, KINDS, { value: kinds });
  }

  /** @hidden */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore-start lint/complexity/noThisInStatic: `this` is the subclass on the right of instanceof
    // A subclass with no `kind` of its own would otherwise match every error of its parent class.
    if (!Object.hasOwn(this, 'kind')) return Function.prototype[Symbol.hasInstance].call(this, value);
    const kinds: unknown = value instanceof Error && Reflect.get(value, KINDS);
    return Array.isArray(kinds) && kinds.includes(this.kind);
    // biome-ignore-end lint/complexity/noThisInStatic: as above
  }
}

/** A plugin that cannot be loaded or registered. */
export class PluginError extends BenchError {
  protected static override readonly kind: string = 'PluginError';
  readonly plugin: string;

  constructor(plugin: string, reason: string, options: { cause?: unknown } = {}) {
    super(`Plugin "${plugin}" ${reason}`, options);
    this.plugin = plugin;
  }
}

/** An evaluator throws it for a fault that the agent cannot have caused, such as an outage. The trial is an `error`. */
export class BrokenGraderError extends BenchError {
  protected static override readonly kind: string = 'BrokenGraderError';
}

/** One thing that is wrong with the configuration. */
export interface Problem {
  /** `contract`: the harness cannot honour it. `security`: a path that escapes, or a forbidden command. */
  kind: 'invalid' | 'contract' | 'security';
  message: string;
  /** What to write instead. */
  fix?: string;
  file?: string;
  line?: number;
  /** Dotted path of the setting. */
  key?: string;
  /** The layer that set it. */
  layer?: string;
  /** The `TASK/ARM` pairs that cannot run because of it. */
  affects?: string[];
}

export function formatProblem({ file, line, key, layer, message, fix, affects = [] }: Problem): string {
  const place = file && (line ? `${file}:${line}` : file);
  return [
    [place, key, message].filter(Boolean).join(': '),
    layer && `  set by: ${layer}`,
    affects.length > 0 && `  affects: ${someOf(affects)}`,
    fix && `  fix: ${fix}`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** Task, experiment or project files that cannot be run, with all of their problems. */
export class TaskResolutionError extends BenchError {
  protected static override readonly kind: string = 'TaskResolutionError';
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[]) {
    const heading = problems.length > 1 ? [`${problems.length} problems:`] : [];
    super([...heading, ...problems.map(formatProblem)].join('\n\n'), {
      exitCode: problems.some((problem) => problem.kind === 'security') ? 3 : 2,
    });
    this.problems = problems;
  }
}

/** At least one of the problems is a setting that the chosen harness cannot honour. */
export class HarnessContractError extends TaskResolutionError {
  protected static override readonly kind: string = 'HarnessContractError';
}

export function resolutionError(problems: readonly Problem[]): TaskResolutionError {
  return problems.some((problem) => problem.kind === 'contract')
    ? new HarnessContractError(problems)
    : new TaskResolutionError(problems);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function systemCode(error: unknown): unknown {
  return error instanceof Error && 'code' in error ? error.code : undefined;
}

export function isDiskFull(message: string): boolean {
  return /\b(ENOSPC|EDQUOT)\b|no space left on device/i.test(message);
}

/** What `read` returns, or undefined when it throws. For reads whose cause of failure does not matter. */
export function orUndefined<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
