import type { HistorySink } from '../spec/spi/history.js';
import { checkAgainst } from '../system/data/faults.js';
import type { KeyPath } from '../system/data/key-path.js';
import { type Problem, resolutionError } from '../system/errors.js';
import { suggest } from '../system/text/suggest.js';
import type { Project } from './load/project.js';
import type { Registry } from './registry/registry.js';

export interface ConfiguredSink {
  sink: HistorySink;
  options: unknown;
}

/**
 * The history sinks that a project names, each with its options parsed by the sink's schema.
 * @throws TaskResolutionError
 */
export function resolveSinks({ settings, file, lineOf }: Project, { historySinks }: Registry): ConfiguredSink[] {
  const problems: Problem[] = [];
  const refuse = (within: KeyPath, message: string, fix: string | undefined): void => {
    const path = ['history', 'sinks', ...within];
    problems.push({ kind: 'invalid', file, line: lineOf?.(path), key: path.join('.'), message, fix });
  };
  const sinks = Object.entries(settings.history.sinks).flatMap(([name, given]) => {
    const sink = historySinks.get(name);
    if (!sink) {
      refuse([name], 'is not a history sink that any plugin brings', suggest(name, historySinks.keys()));
      return [];
    }
    const { value, faults } = checkAgainst(sink.options, given ?? {});
    for (const { path, message, fix } of faults) refuse([name, ...path], message, fix);
    return [{ sink, options: value }];
  });
  if (problems.length > 0) throw resolutionError(problems);
  return sinks;
}
