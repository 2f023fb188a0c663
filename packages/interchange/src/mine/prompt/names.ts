// Finds the names that the tests use and that only the fix introduces. No agent could guess them.
import { posix } from 'node:path';
import type { FileEdit } from '../git/change.js';
import { codeOf, codeOfLines, evenSpaces, hasWord, withoutComments } from './code.js';

/** What can be imported or called: functions, methods, types, and constants at the top of a file or a Go block. */
const DEFINITIONS = [
  /\b(?:def|class|function\*?|fn|struct|enum|trait|type|interface|mod|macro_rules!)\s+([\w$]+)/g,
  /^func\s+(?:\([^)]*\)\s*)?(\w+)/gm,
  /^(?:(?:export|pub(?:\(\w+\))?) )?(?:const|let|var|static) ([\w$]+)/gm,
  /^(?:\t(?=[A-Z]))?([\w$]+)\s*(?::[^=\n]+)?=(?!=)/gm,
  /^\s+(?:(?:public|static|async|get|set|override) )*(?!(?:if|for|while|switch|catch|func|function)\b)([\w$]+)(?:<.*>)?\(.*\)(?::.*)? \{\s*$/gm,
  /^(?:export|from|pub use)\b.*\bas ([\w$]+)/gm,
];

/** Parameters, options, fields and the members of an enumeration. */
const MEMBERS = [
  /(?:^|[(,{*])\s*(?:(?:pub|readonly) )?([\w$]+)\s*(?:\??:(?![:=])|=(?!=))/gm,
  /\b(?:self|this|options|opts|config)\??\.([\w$]+)(?![\w$(])/g,
  /\bdef .*[(,] *(\w+)(?=[,)])/g,
  /^\s+([A-Za-z]\w*)(?:[ \t]+[\w*[\].]+(?: = .*)?|,|\(.*\),| \{.*)?[ \t]*$/gm,
];

const USED_AS_MEMBER =
  /(?:\.|::)([\w$]+)|[(,]\s*([\w$]+)=(?!=)|[,{]\s*([\w$]+):(?![:=]| (?:string|number|boolean|any|unknown)\b)/g;
const LOCAL = /\b(?:const|let|var)\s+([\w$]+)|^\s*([\w$]+)\s*:?= /gm;
const MAX_PARAMETERS_LENGTH = 300;
const NOT_A_MODULE = /^(index|__init__|mod|lib)$/;

export interface NewName {
  /** Unset for a new module, whose name is its file's. */
  name?: string;
  /** Of a function, in their brackets. */
  parameters?: string;
  file: string;
}

function namesIn(code: string, patterns: readonly RegExp[]): Set<string> {
  return new Set(
    patterns.flatMap((pattern) => [...code.matchAll(pattern)].flatMap((found) => found.slice(1).filter(Boolean))),
  );
}

/** Undefined for what is not a function, and for a list too long to be only an interface. */
function parametersOf(name: string, path: string, text: string): string | undefined {
  const code = codeOf(path, text);
  const word = name.replaceAll('$', '\\$');
  const found = new RegExp(
    String.raw`\b(?:def|function\*?|fn|func(?: \([^)]*\))?) ${word}(?:<[^(]*>|\[[^(]*\])?\(`,
  ).exec(code);
  if (!found) return undefined;
  const start = found.index + found[0].length - 1;
  for (let end = start, depth = 0; end < start + MAX_PARAMETERS_LENGTH; end++) {
    depth += Number(code[end] === '(') - Number(code[end] === ')');
    if (depth === 0)
      return evenSpaces(withoutComments(path, text.slice(start, end + 1))).replace(/^\( |,? (?=\)$)/g, (edge) =>
        edge.replace(/[, ]/g, ''),
      );
  }
  return undefined;
}

export function newNames(edits: readonly FileEdit[]): NewName[] {
  const tests = edits.filter(({ role }) => role === 'test');
  const fix = edits.filter(({ role }) => role === 'source');
  const testCode = tests.map(({ path, after, added }) => codeOfLines(path, after, added)).join('\n');
  const ownedByTests = namesIn(tests.map(({ path, after }) => codeOf(path, after)).join('\n'), [...DEFINITIONS, LOCAL]);
  const usedAsMembers = namesIn(testCode, [USED_AS_MEMBER]);
  const usedBefore = namesIn(tests.map(({ path, before }) => codeOf(path, before)).join('\n'), [USED_AS_MEMBER]);
  const imports = tests
    .flatMap(({ added }) => added.filter((line) => /\b(import|from|require|use)\b/.test(line)))
    .join('\n');
  const allBefore = fix.map(({ path, before }) => codeOf(path, before)).join('\n');
  const definedBefore = namesIn(allBefore, DEFINITIONS);

  return fix.flatMap(({ path: file, status, after, added }): NewName[] => {
    const code = codeOfLines(file, after, added);
    const defined = [...namesIn(code, DEFINITIONS)].filter(
      (name) =>
        !definedBefore.has(name) && (ownedByTests.has(name) ? usedAsMembers.has(name) : hasWord(testCode, name)),
    );
    const isNewMember = (name: string): boolean =>
      usedAsMembers.has(name)
        ? !(usedBefore.has(name) && hasWord(allBefore, name))
        : // The constants of a Go block are used by their bare names.
          /^[A-Z]/.test(name) && hasWord(testCode, name) && !hasWord(allBefore, name) && !ownedByTests.has(name);
    const members = [...namesIn(code, MEMBERS)].filter((name) => !definedBefore.has(name) && isNewMember(name));
    const { name: stem, dir } = posix.parse(file);
    const module = NOT_A_MODULE.test(stem) ? posix.basename(dir) : stem;
    const names = [...new Set([...defined, ...members])]
      .filter((name) => name.length > 1)
      .map((name) => ({ name, parameters: parametersOf(name, file, after), file }));
    const inParameters = names.map(({ parameters }) => parameters).join();
    if (names.length > 0) return names.filter(({ name }) => defined.includes(name) || !hasWord(inParameters, name));
    return status === 'added' && module && imports.includes(module) ? [{ file }] : [];
  });
}
