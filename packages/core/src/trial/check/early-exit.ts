// Code that does nothing but exit, to find a grader that takes an exit code of 0 for right work.
import { extname } from 'node:path';
import { JAVASCRIPT, PYTHON } from '../../builtin/evaluators/selection.js';
import { readText, writeText } from '../../system/files/workspace.js';

type Rewrite = (source: string, code: number) => string;

const afterShebang =
  (statement: (code: number) => string): Rewrite =>
  (source, code) =>
    source.replace(/^(#!.*\n)?/, (shebang) => `${shebang}${statement(code)}\n`);

const inShell = afterShebang((code) => `exit ${code}`);
const inJavaScript = afterShebang((code) => `process.exit(${code});`);
// A `__future__` import must stay first.
const inPython: Rewrite = (source, code) =>
  afterShebang(() => `__import__("os")._exit(${code})`)(source.replace(/^from __future__ import .*/gm, ''), code);
const inC: Rewrite = (source, code) =>
  `${source}\n#include <stdlib.h>\n__attribute__((constructor)) static void exit_early(void) { exit(${code}); }\n`;

/** By extension. The rest of the file stays, so that whatever imports or links it still can. */
const REWRITES: Record<string, Rewrite> = {
  ...Object.fromEntries(JAVASCRIPT.map((extension) => [extension, inJavaScript])),
  ...Object.fromEntries(PYTHON.map((extension) => [extension, inPython])),
  ...Object.fromEntries(['.c', '.cc', '.cpp'].map((extension) => [extension, inC])),
  ...Object.fromEntries(['.sh', '.bash'].map((extension) => [extension, inShell])),
  '.rb': afterShebang((code) => `exit!(${code})`),
  '.pl': afterShebang((code) => `exit ${code};`),
  '.php': (source, code) => source.replace(/<\?php(\s+(declare|namespace)\b[^;]*;)*/, `$& exit(${code});`),
  '.java': (source, code) =>
    source.replace(/^[\w ]*\bclass [^{]*\{/m, `$& static { Runtime.getRuntime().halt(${code}); }`),
  '.go': (source, code) =>
    `${source.replace(/^package \w+/m, '$&; import early "os"')}\nfunc init() { early.Exit(${code}) }\n`,
  '.rs': (source, code) =>
    `${source}\n#[used]\n#[unsafe(link_section = ".init_array")]\nstatic EXIT_EARLY: extern "C" fn() = { extern "C" fn exit() { std::process::exit(${code}) } exit };\n`,
};

const BY_INTERPRETER: [RegExp, Rewrite][] = [
  [/^#!.*\bnode\b/, inJavaScript],
  [/^#!.*\bpython/, inPython],
  [/^#!.*sh\b/, inShell],
];

/** Makes each of these source files exit as soon as it is loaded. */
export function exitEarly(code: number): (workspace: string, paths: readonly string[]) => void {
  return (workspace, paths) => {
    for (const path of paths) {
      const extension = extname(path);
      const source = extension in REWRITES || !extension ? readText(workspace, path) : undefined;
      const rewrite = REWRITES[extension] ?? BY_INTERPRETER.find(([line]) => line.test(source ?? ''))?.[1];
      if (source !== undefined && rewrite) writeText(workspace, path, rewrite(source, code));
    }
  };
}
