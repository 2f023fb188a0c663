import type { GradingContext } from '../../../../spec/spi/evaluator.js';
import type { ReportedTest, Sources } from './report.js';

/** Matches any way in which a JavaScript test file could skip its own tests. */
const SKIPS = /skip|todo|only|pending|runIf|fail|\bx(it|test|describe|context|specify)\b|\b(it|test|specify)\([^,]*\)/i;

/** Call this before the workspace is changed back, while it is still as the grader saw it. */
export async function sourcesOf(context: GradingContext, workPaths: readonly string[]): Promise<Sources> {
  const work = new Set(workPaths);
  const newFunctions = await newRustFunctions(context, workPaths);
  const texts = new Map<string, string | undefined>();
  const textOf = (file: string): string | undefined => {
    if (!texts.has(file)) texts.set(file, context.readText(file));
    return texts.get(file);
  };
  return {
    isWork: (path) => work.has(path),
    describe({ file, names, status, imposed }: ReportedTest) {
      const title = names.at(-1) ?? '';
      if (file === undefined) {
        // Go's names are a package, a function and any subtests. Rust's unit tests are inside source files.
        const isRust = names[0]?.endsWith('.rs') ?? false;
        return { isWork: isRust && newFunctions.has(title), isGenerated: !isRust && names.length > 2, imposed };
      }
      const text = textOf(file);
      const isScript = /\.[cm]?[jt]sx?$/.test(file) && text !== undefined;
      return {
        isWork: work.has(file),
        isGenerated: !text?.includes(title),
        imposed: imposed ?? (status !== 'passed' && isScript && !SKIPS.test(text)),
      };
    },
  };
}

async function newRustFunctions(context: GradingContext, work: readonly string[]): Promise<Set<string>> {
  const functionsIn = (text = ''): string[] => text.match(/(?<=\bfn +)\w+/g) ?? [];
  const added = new Set<string>();
  for (const path of work.filter((path) => path.endsWith('.rs'))) {
    const given = functionsIn(await context.given.readText(path));
    for (const name of functionsIn(context.readText(path))) if (!given.includes(name)) added.add(name);
  }
  return added;
}
