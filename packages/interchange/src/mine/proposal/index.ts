import { nodeProposal } from './node.js';
import { type ProjectFiles, type Proposal, type Proposer, pathsMatching } from './project.js';
import { pythonProposal } from './python.js';

// Both compile the tests too, which spares each trial the compiling of the dependencies. That may fail at a commit.

const goProposal: Proposer = async (files) =>
  files.paths.has('go.mod')
    ? {
        from: 'go.mod',
        prepare: 'go mod download && (go test -exec=true ./... || true)',
        cacheKey: pathsMatching(files, /^go\.(mod|sum|work|work\.sum)$/),
        run: 'go test ./...',
      }
    : undefined;

const cargoProposal: Proposer = async (files) =>
  files.paths.has('Cargo.toml')
    ? {
        from: 'Cargo.toml',
        prepare: 'cargo fetch && (cargo test --workspace --no-run || true)',
        cacheKey: pathsMatching(files, /(^|\/)Cargo\.toml$|^Cargo\.lock$|^rust-toolchain/),
        run: 'cargo test --workspace --offline --no-fail-fast',
      }
    : undefined;

const PROPOSERS: [language: RegExp, propose: Proposer][] = [
  [/\.py$/, pythonProposal],
  [/\.go$/, goProposal],
  [/\.rs$/, cargoProposal],
  [/\.[cm]?[jt]sx?$/, nodeProposal],
];

/**
 * Reads from a project's own files how to install and test it. Undefined when they do not say.
 * @param tests the files of the tests to run. In a project of several languages, theirs decides
 */
export async function propose(files: ProjectFiles, tests: readonly string[]): Promise<Proposal | undefined> {
  const ofTests = PROPOSERS.filter(([language]) => tests.some((path) => language.test(path)));
  for (const [, proposer] of ofTests.length > 0 ? ofTests : PROPOSERS) {
    const proposal = await proposer(files);
    if (proposal) return proposal;
  }
  return undefined;
}
