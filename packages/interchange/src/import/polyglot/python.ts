import { Unimportable } from '../source-folder.js';
import { REPORT } from '../test-runner.js';
import { fileArguments, type Language } from './language.js';

const GRADER = `"""Runs hidden/ on a copy of the solution files. Nothing else in the workspace has a say."""

import argparse
import importlib
import os
import shutil
import sys
import tempfile
import unittest
from pathlib import Path
from xml.sax.saxutils import quoteattr

parser = argparse.ArgumentParser()
parser.add_argument("--solution", action="append")
parser.add_argument("--test", action="append")
args = parser.parse_args()
report = Path("${REPORT}").absolute()
passed = set()


class Result(unittest.TextTestResult):
    def addSuccess(self, test):
        super().addSuccess(test)
        passed.add(test.id())


def ids_in(suite):
    return [name for test in suite for name in ids_in(test)] if isinstance(suite, unittest.TestSuite) else [suite.id()]


with tempfile.TemporaryDirectory() as stage:
    shutil.copytree(Path(__file__).parent / "hidden", stage, dirs_exist_ok=True)
    for name in filter(os.path.isfile, args.solution):
        Path(stage, name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(name, Path(stage, name))
    os.chdir(stage)
    sys.path.insert(0, stage)
    modules = [importlib.import_module(".".join(Path(name).with_suffix("").parts)) for name in args.test]
    suite = unittest.TestSuite(map(unittest.defaultTestLoader.loadTestsFromModule, modules))
    names = ids_in(suite)
    result = unittest.TextTestRunner(resultclass=Result).run(suite)

# Every test was enabled, so one that did not run was stopped by the solution.
passed.update(test.id() for test, _ in result.expectedFailures)
cases = "".join(f"<testcase name={quoteattr(name)}>{'' if name in passed else '<failure/>'}</testcase>" for name in names)
report.write_text(f"<testsuite>{cases}</testsuite>", encoding="utf-8")
sys.exit(0 if result.wasSuccessful() else 1)
`;

const STRING_OR_COMMENT = /#.*|("""|'''|"|')(?:\\[\s\S]|[^\\])*?\1/g;
const DECORATOR = /^[ \t]*@(?:unittest\.|(?:pytest\.)?mark\.)?skip(?:If|if|Unless)?\b/gm;
const STATEMENT =
  /^([ \t]*)(?:self\.skipTest|pytest\.skip|raise +(?:unittest\.)?SkipTest|pytestmark *= *pytest\.mark\.skip(?:if)?)\b/gm;
const PYTEST_IMPORT = /^import pytest *$/gm;

/** The source with its strings and comments blanked out, and all else where it was. */
const codeOf = (source: string): string => source.replace(STRING_OR_COMMENT, (text) => ' '.repeat(text.length));

/** Replaces each statement that starts with a match, however many lines its brackets span. */
function replaceStatements(source: string, start: RegExp, replacement: (indent: string) => string): string {
  const code = codeOf(source);
  let result = source;
  for (const { index, 1: indent = '' } of [...code.matchAll(start)].reverse()) {
    let end = index;
    for (let depth = 0; end < code.length && (depth > 0 || code[end] !== '\n'); end += 1) {
      depth += Number(code[end] === '(') - Number(code[end] === ')');
    }
    result = result.slice(0, index) + replacement(indent) + result.slice(end + 1);
  }
  return result;
}

function enableTests(path: string, source: string): string {
  const undecorated = replaceStatements(source.replaceAll('\r\n', '\n'), DECORATOR, () => '');
  const unskipped = replaceStatements(undecorated, STATEMENT, (indent) => `${indent}pass\n`);
  const enabled = replaceStatements(unskipped, PYTEST_IMPORT, () => '');
  if (/\bpytest\b/.test(codeOf(enabled))) throw new Unimportable(`${path} needs pytest, and only unittest is run`);
  return enabled;
}

export const python: Language = {
  name: 'python',
  testFile: /(_test|(^|\/)test_[^/]*)\.py$/,
  enableTests,
  graderOf: (exercise) => ({
    // `-I`, since the agent could write to the site-packages of its HOME.
    run: ['python3', '-I', '{{task_dir}}/grade.py', ...fileArguments(exercise)],
    junit: REPORT,
    files: { 'grade.py': GRADER },
  }),
};
