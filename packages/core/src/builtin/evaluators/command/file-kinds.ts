// What a file's name says about its part in a test run.
import picomatch from 'picomatch';

export const anyOf = (...globs: string[]): ((path: string) => boolean) => {
  const matches = picomatch(globs, { dot: true });
  return (path) => matches(path);
};

const SCRIPT = '{js,jsx,mjs,cjs,ts,tsx,mts,cts}';

export const isCode = anyOf(`**/*.${SCRIPT}`, '**/*.{py,pyx,rb,php,go,rs,java,kt,scala,cs,swift,c,cc,cpp,h,hpp,sh}');

/** Files that only a test runner can use, so the agent's code never depends on them. */
export const isOnlyTest = anyOf('**/*_test.go', '**/tests/*.rs', '**/src/test/**/*.{java,kt,scala}');

const isNamedLikeTest = anyOf(
  `**/*.{test,spec}.${SCRIPT}`,
  '**/*_spec.rb',
  '**/test_*.py',
  '**/*_test.*',
  '**/*-test.*js',
  '**/test-*.*js',
  '**/{test,tests}.{js,mjs,cjs,ts,py}',
  `**/{test,__tests__}/*.${SCRIPT}`,
);

/** Whether a runner would treat the file as a test file. */
export const isTestCase = (path: string): boolean => isOnlyTest(path) || isNamedLikeTest(path);

const isTestSupport = anyOf('**/{test,tests,__tests__,__snapshots__}/**', '**/{test,tests,run_tests,run-tests}.sh');

export const isTest = (path: string): boolean => isTestCase(path) || isTestSupport(path);

/** Whether a source text defines tests or makes assertions, in any of the usual ways. */
export function holdsTests(text: string): boolean {
  return /^\s*(async )?def test|\b(test|it|describe)(\.\w+)*\(['"`]|^func Test|#\[(\w+::)?test\b|@Test\b|^(assert|expect)\b/m.test(
    text,
  );
}
