// In each exercise, the stub passes the test that ships enabled, and fails the one that ships disabled.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { furtherCase } from '../../../test/support/cases.js';
import { project, ROOT } from '../../../test/support/project.js';
import { importPolyglot } from '../src/import/polyglot/index.js';
import { importOffline, under, writing } from './installing.js';

const exercise = (solution, tests, example, files) =>
  under('set/exercises/practice/double-it', {
    '.meta/config.json': JSON.stringify({ files: { solution, test: tests, example } }),
    '.docs/instructions.md': 'Double it.\n',
    ...files,
  });

async function expectProven({ json, report }, failing) {
  expect(report.exitCode).toBe(0);
  const [proof] = (await json('check', 'out', '--strict')).tasks;
  expect(proof, JSON.stringify(proof)).toMatchObject({ status: 'proven' });
  expect(proof.untouched.evaluations[0].details).toContain(`failed: ${failing}; 1 of 2 tests passed`);
}

test('Go', async () => {
  const files = exercise(['double.go'], ['double_test.go'], ['.meta/example.go'], {
    'go.mod': 'module double\n\ngo 1.18\n',
    'double.go': 'package double\nfunc Double(n int) int { return 0 }\n',
    '.meta/example.go': 'package double\nfunc Double(n int) int { return n * 2 }\n',
    'cases_test.go': 'package double\nconst four = 4\n',
    'double_test.go': `package double
import "testing"
func TestZero(t *testing.T) { if Double(0) != 0 { t.Fail() } }
func TestFour(t *testing.T) { if Double(four) != 8 { t.Fail() } }
`,
  });
  // With an empty cache, Go would first compile its standard library. Only a trial with no sandbox can share one.
  const GOCACHE = join(ROOT, '.cache/go');
  const hook = `import { execFileSync } from 'node:child_process';
    export default () => void execFileSync('go', ['env', '-w', ${JSON.stringify(`GOCACHE=${GOCACHE}`)}]);`;
  const imported = await importOffline(
    'polyglot',
    { ...files, 'setup.mjs': hook },
    { env: { GOCACHE }, defaults: { sandbox: 'none', setup: 'setup.mjs' } },
  );
  expect(readdirSync(join(imported.cwd, 'out/go-double-it/workspace'))).toEqual(['double.go', 'go.mod']);
  const file = join(imported.cwd, 'out/go-double-it/task.yaml');
  writeFileSync(file, readFileSync(file, 'utf8').replace('network: closed', 'network: open'));
  await expectProven(imported, 'double.TestFour');
});

const MANIFEST = '[package]\nname = "double"\nversion = "0.1.0"\nedition = "2021"\n';
const RUST = {
  'Cargo.toml': MANIFEST,
  'src/lib.rs': 'pub fn double(_: u8) -> u8 { 0 }\n',
  '.meta/example.rs': 'pub fn double(n: u8) -> u8 { n * 2 }\n',
  'tests/double.rs': `use double::double;
#[test] fn zero() { assert_eq!(double(0), 0) }
#[test] #[ignore] fn four() { assert_eq!(double(4), 8) }
`,
};
const rust = (files) => exercise(['src/lib.rs', 'Cargo.toml'], ['tests/double.rs'], ['.meta/example.rs'], files);

test("Rust, where neither the agent's other files nor its own ignored tests count", async () => {
  const imported = await importOffline('polyglot', rust(RUST));
  await expectProven(imported, 'tests/double.rs::four');
  const work = writing({
    'src/lib.rs': `${RUST['.meta/example.rs']}#[test] #[ignore] fn later() { panic!() }`,
    'build.rs': 'fn main() { panic!() }',
  });
  expect(await imported.trialOf('rust-double-it', work)).toMatchObject({
    outcome: 'passed',
    network: { mode: 'closed' },
    evaluations: [{ tests: { passed: 2 } }],
  });
});

test("the crates of a Rust stub and of its example are fetched, and the example's manifest is in the solution", () => {
  const needing = (crate) => `${MANIFEST}[dependencies]\n${crate} = "0.3"\n`;
  const source = project(rust({ ...RUST, 'Cargo.toml': needing('time'), '.meta/Cargo-example.toml': needing('rand') }));
  const [{ files }] = importPolyglot(source).converted;
  expect(parse(files['rust-double-it/task.yaml'].text).prepare.run.slice(-2)).toEqual([
    '[dependencies]\ntime = "0.3"\n',
    '[dependencies]\nrand = "0.3"\n',
  ]);
  expect(files['rust-double-it/solution/Cargo.toml'].copyOf).toMatch(/Cargo-example\.toml$/);
});

const EXAMPLES = '.meta/src/reference/java';
const java = (dependency) =>
  exercise(
    ['src/main/java/Doubler.java'],
    ['src/test/java/DoublerTest.java'],
    [`${EXAMPLES}/Factor.java`, `${EXAMPLES}/Doubler.java`],
    {
      gradlew: '',
      'build.gradle': `dependencies {
    testImplementation platform("org.junit:junit-bom:5.10.0")
    ${dependency}
}
`,
      'src/main/java/Doubler.java': 'class Doubler { static int of(int n) { return 0; } }',
      [`${EXAMPLES}/Doubler.java`]: 'class Doubler { static int of(int n) { return n * Factor.VALUE; } }',
      [`${EXAMPLES}/Factor.java`]: 'class Factor { static int VALUE = 2; }',
      'src/test/java/DoublerTest.java': `import org.junit.jupiter.api.*;
class DoublerTest {
  @Test void zero() { Assertions.assertEquals(0, Doubler.of(0)); }
  @Disabled("Remove to run test") @Test void four() { Assertions.assertEquals(8, Doubler.of(4)); }
}`,
    },
  );

furtherCase('Java, whose solution may add a class', async () => {
  const imported = await importOffline('polyglot', java('testImplementation "org.junit.jupiter:junit-jupiter"'));
  expect(readdirSync(join(imported.cwd, 'out/java-double-it/workspace'))).toEqual(['build.gradle', 'src']);
  await expectProven(imported, 'DoublerTest.four()');
  expect(importPolyglot(project(java('implementation libs.guava'))).skipped[0].reason).toContain('libs.guava');
});

test('C++, whose example is only a header', async () => {
  const files = exercise(['double_it.cpp', 'double_it.h'], ['double_it_test.cpp'], ['.meta/example.h'], {
    // An exercise comes with a copy of Catch. This one links the system's, which is compiled already.
    'CMakeLists.txt': `cmake_minimum_required(VERSION 3.13)
get_filename_component(name \${CMAKE_CURRENT_SOURCE_DIR} NAME)
string(REPLACE "-" "_" stem \${name})
project(\${name} CXX)
find_package(Catch2 REQUIRED)
if(EXERCISM_COMMON_CATCH)
  add_executable(\${name} \${stem}_test.cpp $<TARGET_OBJECTS:catchlib>)
else()
  add_executable(\${name} \${stem}_test.cpp test/tests-main.cpp)
endif()
target_link_libraries(\${name} Catch2::Catch2WithMain)
if(EXERCISM_RUN_ALL_TESTS)
  target_compile_definitions(\${name} PRIVATE EXERCISM_RUN_ALL_TESTS)
endif()
`,
    'test/catch.hpp': '#define CATCH_CONFIG_DISABLE_MATCHERS\n#include <catch2/catch.hpp>\n',
    'test/tests-main.cpp': 'int zero_from_main = 0;\n',
    'double_it.cpp': '',
    'double_it.h': 'inline int twice(int) { return 0; }\n',
    '.meta/example.h': 'inline int twice(int n) { return n * 2; }\n',
    'double_it_test.cpp': `#include "double_it.h"
#include "test/catch.hpp"
extern int zero_from_main;
TEST_CASE("zero") { REQUIRE(twice(zero_from_main) == 0); }
#if defined(EXERCISM_RUN_ALL_TESTS)
TEST_CASE("four") { REQUIRE(twice(4) == 8); }
#endif
`,
  });
  await expectProven(await importOffline('polyglot', files), 'double-it.global.four');
});
