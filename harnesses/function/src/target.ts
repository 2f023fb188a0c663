import { pathToFileURL } from 'node:url';
import type { Call } from './protocol.js';

type Agent = (input: unknown, context: Call['context']) => unknown;

/** The options name nothing that can be called. */
export class TargetError extends Error {}

const memberOf = (owner: unknown, name: string): unknown => Reflect.get(Object(owner), name);
const isClass = (value: unknown): boolean =>
  typeof value === 'function' && /^class\b/.test(Function.prototype.toString.call(value));

/** Loads the module and finds what to call. A class is constructed only by the call, since that is the agent's work. */
export async function loadTarget(file: string, { export: name, method }: Call): Promise<Agent> {
  const exported = exportOf(await import(pathToFileURL(file).href), name);
  if (method === undefined) {
    if (isClass(exported)) throw new TargetError(`"${name}" is a class: name its method in agent.options.method`);
    if (typeof exported !== 'function') throw new TargetError(`"${name}" is not a function`);
    return (input, context) => exported(input, context);
  }
  const isOwn = !(method in Function.prototype) && typeof memberOf(exported, method) === 'function';
  const inherited = memberOf(memberOf(exported, 'prototype'), method);
  return (input, context) => {
    const owner: unknown =
      typeof exported === 'function' && (inherited || !isOwn) ? Reflect.construct(exported, []) : exported;
    const member = memberOf(owner, method);
    if (typeof member !== 'function') throw new TargetError(`"${name}" has no method "${method}"`);
    return member.call(owner, input, context);
  };
}

function exportOf(module: Record<string, unknown>, name: string): unknown {
  // Node finds only some names of a CommonJS module. All are on its default export, and so is a compiled `default`.
  const common = module.default;
  const isCompiled = Boolean(memberOf(common, '__esModule'));
  const exports: Record<string, unknown> = isCompiled ? { ...Object(common) } : { ...Object(common), ...module };
  if (Object.hasOwn(exports, name)) return exports[name];
  const names = Object.keys(exports).filter((key) => key !== '__esModule' && key !== 'module.exports');
  throw new TargetError(
    `it has no export "${name}"; set agent.options.export to one of: ${names.join(', ') || '(none)'}`,
  );
}
