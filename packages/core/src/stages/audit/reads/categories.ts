import picomatch from 'picomatch';
import type { ResolvedPolicy } from '../../../plan/settings/policy.js';
import type { ProductCategory } from '../../../spec/stored/policy.js';

const CONVENTIONAL: Record<ProductCategory, string[]> = {
  tests: ['**/{test,tests,__tests__,spec,e2e,testdata}/**', '**/*.{test,spec}.*', '**/*_test.*', '**/test_*.py'],
  examples: ['**/{example,examples,sample,samples,demo,demos}/**'],
  docs: ['{doc,docs,documentation,man,skills}/**', '*/*/{doc,docs}/**', '**/*.{md,mdx,rst,adoc}', '{README,LICENSE}*'],
  source: ['**'],
};

/** When two categories match a path, the earlier one wins. */
const ORDER = ['tests', 'examples', 'docs', 'source'] as const;

/** A pattern that names a folder covers what is in it. */
function matcherOf(patterns: readonly string[]): (path: string) => boolean {
  const plain = patterns.map((pattern) => pattern.replace(/^\.\/|\/+$/g, ''));
  return picomatch(
    plain.flatMap((pattern) => [pattern, `${pattern}/**`]),
    { dot: true, flags: 's' },
  );
}

/** Categorizes paths relative to `policy.root`. The task's own patterns come before the conventional ones. */
export function productSorter(given: ResolvedPolicy['categories'] = {}): (path: string) => ProductCategory | undefined {
  const rules = [
    // Git's history contains every file, so it counts as source.
    { category: 'source' as const, patterns: ['.git'] },
    ...ORDER.map((category) => ({ category, patterns: given[category] ?? [] })),
    ...ORDER.map((category) => ({ category, patterns: given[category] ? [] : CONVENTIONAL[category] })),
  ].map(({ category, patterns }) => ({ category, matches: matcherOf(patterns) }));
  return (path) => rules.find(({ matches }) => matches(path))?.category ?? (given.source ? undefined : 'source');
}
