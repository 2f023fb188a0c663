import { isDeepStrictEqual } from 'node:util';
import type { Evaluator } from '../../spec/spi/evaluator.js';
import { checkAgainst } from '../../system/data/faults.js';
import { type KeyPath, type Mapping, overlap } from '../../system/data/key-path.js';
import { excessOf, sizeOfJson } from '../../system/data/size.js';
import { literally } from '../../system/text/literally.js';
import { report } from '../scope/scope.js';
import { AS_PROGRAM, argumentFault } from './arguments.js';
import type { Filler } from './filler.js';
import { mapTexts, referencesIn, soleField } from './references.js';

const PATTERN_PARAM = /(^|_)patterns?$|^matches$/;

/** Fills an evaluator's params from one row. `base` is their key path in the task. */
export function fillParams(filler: Filler, params: Mapping, base: KeyPath, evaluator: Evaluator | undefined): Mapping {
  if (referencesIn(params, base).length === 0) return params;
  const fill = (retyped: readonly KeyPath[]): Mapping =>
    mapParams(params, (value, name) =>
      mapTexts(value, [...base, name], (text, path) => {
        if (soleField(text) === undefined)
          return filler.text(text, path, PATTERN_PARAM.test(nameAt(path)) ? literally : undefined);
        const typed = filler.value(text, path);
        if (!retyped.some((wrong) => overlap(wrong, path))) return typed;
        return typeof typed === 'string' ? asData(filler, typed, path) : filler.text(text, path);
      }),
    );
  // A CSV cell is text where a number may be wanted, and a JSON field may be a number where text is.
  const typed = fill([]);
  const faults = evaluator ? checkAgainst(evaluator.params, typed).faults : [];
  const wrong = faults.flatMap(({ path }) => (path.length > 0 ? [[...base, ...path]] : []));
  const filled = wrong.length > 0 ? fill(wrong) : typed;

  const parsed = evaluator?.params.safeParse(filled);
  const commands = (parsed?.success && evaluator?.commands?.(parsed.data)) || {};
  return mapParams(filled, (value, name) => {
    const isCommand = Array.isArray(value) && (name === 'run' || isDeepStrictEqual(commands[name], value));
    return isCommand ? fillCommand(filler, params[name], [...base, name]) : value;
  });
}

export function fillCommand(filler: Filler, written: unknown, path: KeyPath): unknown {
  if (!Array.isArray(written)) {
    report(filler.scope, path, AS_PROGRAM);
    return written;
  }
  const words = written.map(String);
  return written.map((word: unknown, index) => {
    if (typeof word !== 'string') return word;
    const filled = filler.template(word, [...path, index]);
    const fault = argumentFault(words, index, filled);
    if (fault) report(filler.scope, [...path, index], fault);
    return filled;
  });
}

function mapParams(params: Mapping, change: (value: unknown, name: string) => unknown): Mapping {
  return Object.fromEntries(Object.entries(params).map(([name, value]) => [name, change(value, name)]));
}

function nameAt(path: KeyPath): string {
  return path.findLast((key) => typeof key === 'string') ?? '';
}

function asData({ scope }: Filler, text: string, path: KeyPath): unknown {
  const excess = excessOf(sizeOfJson(text));
  if (excess) {
    report(scope, path, { message: `the row's JSON ${excess}` });
    return text;
  }
  try {
    // A spreadsheet writes TRUE and FALSE.
    return JSON.parse(/^(TRUE|FALSE)$/.test(text) ? text.toLowerCase() : text);
  } catch {
    return text;
  }
}
