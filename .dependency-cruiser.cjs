// Which file may import which. `pnpm check-imports` applies it, and docs/architecture.md draws it.

/** The layers of the core. Each may import those before it. */
const LAYERS = ['spec', 'system', 'records', 'builtin', 'plan', 'host', 'stages', 'trial', 'entries'];
const CORE = '^packages/core/src';
const anyOf = (names) => `(${names.join('|')})`;
const rule = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to });

module.exports = {
  forbidden: [
    rule('no-cycle', 'files do not import each other in a circle', {}, { circular: true }),
    rule('resolvable', 'the import leads nowhere', {}, { couldNotResolve: true }),
    rule('in-a-layer', 'each file of the core is in a layer', { path: CORE, pathNot: `${CORE}/${anyOf(LAYERS)}/` }, {}),
    ...LAYERS.slice(0, -1).map((layer, index) =>
      rule(
        `layer-${layer}`,
        `${layer} imports no later layer`,
        { path: `${CORE}/${layer}/` },
        { path: `${CORE}/${anyOf(LAYERS.slice(index + 1))}/` },
      ),
    ),
    rule(
      'stage-without-host',
      'a stage takes what it needs, and not the Host',
      { path: `${CORE}/stages/` },
      { path: `${CORE}/host/host\\.ts` },
    ),
    rule(
      'core-alone',
      'the core imports no other package than the gateway',
      { path: CORE },
      { path: '^(packages|harnesses)/', pathNot: '^packages/(core|gateway)/' },
    ),
    rule(
      'gateway-alone',
      'the gateway imports no other package',
      { path: '^packages/gateway/' },
      { path: '^(packages|harnesses)/', pathNot: '^packages/gateway/' },
    ),
    rule(
      'by-package-name',
      'a package imports another by its name',
      { path: '^((?:packages|harnesses)/[^/]+)/' },
      { dependencyTypes: ['local'], pathNot: '^$1/' },
    ),
    rule(
      'reports-read-records',
      'of the core, reports see only records, transcript, system and figures',
      { path: '^packages/(report|html-report|viewer)/' },
      { path: CORE, pathNot: `${CORE}/entries/(records|transcript|system|figures|spi)\\.ts` },
    ),
    rule(
      'narrow-entries',
      'those entries reach neither planning nor trials',
      { path: `${CORE}/entries/(records|transcript|system|figures)\\.ts` },
      { path: CORE, pathNot: `${CORE}/(spec|system|records)/` },
    ),
    rule(
      'only-cli-names-harnesses',
      'only the CLI imports a harness, and nothing imports the CLI',
      { path: '^packages/', pathNot: '^packages/cli/' },
      { path: '^(harnesses|packages/cli)/' },
    ),
    rule(
      'harness-uses-spi',
      'of bench, a harness imports @bench/core/spi alone',
      { path: '^(harnesses/[^/]+)/' },
      { path: '^(packages|harnesses)/', pathNot: ['^$1/', `${CORE}/entries/spi\\.ts`] },
    ),
  ],
  options: {
    // Imports of types count too.
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['@bench/source', 'import', 'node', 'default'],
    },
  },
};
