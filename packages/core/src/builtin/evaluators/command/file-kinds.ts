// What a file's name says about its part in a test run.
import picomatch from 'picomatch';

export const anyOf = (...globs: string[]): ((path: string) => boolean) => {
  const matches = picomatch(globs, { dot: true });
  return (path) => matches(path);
};

const SCRIPT = '{js,jsx,mjs,cjs,ts,tsx,mts,cts}';

export const isCode = anyOf(`**/*.${SCRIPT}`, '**/*.{py,pyx,rb,php,go,rs,java,kt,scala,cs,swift,c,cc,cpp,h,hpp,sh}');

/** Nothing but a test runner can use these, so the work never needs them. */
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

/** A runner would take it for a file of tests. */
export const isTestCase = (path: string): boolean => isOnlyTest(path) || isNamedLikeTest(path);

const isTestSupport = anyOf('**/{test,tests,__tests__,__snapshots__}/**', '**/{test,tests,run_tests,run-tests}.sh');

export const isTest = (path: string): boolean => isTestCase(path) || isTestSupport(path);

/** Whether a source text defines tests or makes assertions, in any of the usual ways. */
export function holdsTests(text: string): boolean {
  return /^\s*(async )?def test|\b(test|it|describe)(\.\w+)*\(['"`]|^func Test|#\[(\w+::)?test\b|@Test\b|^(assert|expect)\b/m.test(
    text,
  );
}
