import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify, TomlError } from 'smol-toml';
import { textOf, Unimportable } from '../source-folder.js';
import { pairedExamples } from './examples.js';
import type { Exercise, Language } from './language.js';
import { inScratchFolder, shellGrader } from './shell-grader.js';

const MANIFEST = 'Cargo.toml';
/** Where an example that uses other crates than the stub has its manifest. */
const EXAMPLE_MANIFEST = '.meta/Cargo-example.toml';

/** Each argument is the dependency tables of a manifest. */
const FETCH_CRATES = `cargo init --quiet --lib --name crates --vcs none
for tables; do
  printf '[package]\\nname = "crates"\\nversion = "0.0.0"\\nedition = "2021"\\n%s' "$tables" > Cargo.toml
  rm -f Cargo.lock
  cargo fetch
done
mkdir -p "$HOME/.cargo"
printf '[net]\\noffline = true\\n' > "$HOME/.cargo/config.toml"
`;

// Only the files in tests/ run, since --include-ignored would also run the agent's own ignored tests and doc examples.
const RUN_TESTS = "cargo test --offline --test '*' -- --include-ignored\n";

/** Undefined for a manifest that is absent, or needs no crate. */
function dependencyTables(dir: string, path: string): string | undefined {
  if (!existsSync(join(dir, path))) return undefined;
  try {
    const tables = Object.entries(parse(textOf(dir, path))).filter(
      ([key, table]) => key.endsWith('dependencies') && Object.keys(table).length > 0,
    );
    return tables.length > 0 ? stringify(Object.fromEntries(tables)) : undefined;
  } catch (error) {
    throw error instanceof TomlError ? new Unimportable(`${path}: ${error.message}`) : error;
  }
}

function solutionOf(exercise: Exercise): Map<string, string> | undefined {
  const solution = pairedExamples(exercise);
  return existsSync(join(exercise.dir, EXAMPLE_MANIFEST)) ? solution?.set(MANIFEST, EXAMPLE_MANIFEST) : solution;
}

export const rust: Language = {
  name: 'rust',
  testFile: /^tests\//,
  solutionOf,
  rules: `Hidden tests grade it, and get no other file of yours. Keep the names that are there, and use only the standard
library and the crates that \`${MANIFEST}\` already names.`,
  graderOf(exercise) {
    const tables = [MANIFEST, EXAMPLE_MANIFEST].flatMap((path) => dependencyTables(exercise.dir, path) ?? []);
    return {
      ...shellGrader(exercise, RUN_TESTS),
      prepare: { run: inScratchFolder('Fetch the crates.', FETCH_CRATES, tables), cache_key: [] },
    };
  },
};
