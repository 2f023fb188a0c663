/** A project's files at one commit. */
export interface ProjectFiles {
  paths: ReadonlySet<string>;
  /** Empty for a file that is not there. */
  read(path: string): Promise<string>;
}

/** How to install a project and run its tests. The commands are lines of shell. */
export interface Proposal {
  /** The file that shows what kind of project it is. */
  from: string;
  prepare?: string;
  /** The files on which the result of `prepare` depends. */
  cacheKey: string[];
  run: string;
  /** Makes another test command use what `prepare` installed, where it would not by itself. */
  activate?: string;
}

export type Proposer = (files: ProjectFiles) => Promise<Proposal | undefined>;

/** The paths that match, sorted. Installed packages and the projects of test fixtures are left out. */
export function pathsMatching({ paths }: ProjectFiles, pattern: RegExp): string[] {
  const apart = /(^|\/)(node_modules|vendor|testdata|_*fixtures_*)\//;
  return [...paths].filter((path) => pattern.test(path) && !apart.test(path)).sort();
}
