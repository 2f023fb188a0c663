export const MAX_SOURCE_FILES = 10;
export const MAX_SOURCE_LINES = 400;

/** Why a commit makes no task. Each completes a sentence that begins with a number of commits. */
export const DROP_REASONS = {
  no_parent: 'without a parent',
  inner_merge: 'merging into a branch',
  in_branch: 'in a branch that was taken as a whole',
  removed: 'whose task was written before, and has been removed',
  unreadable: 'whose files are not in this clone',
  no_code: 'changing neither source nor tests',
  no_source: 'changing tests and no source',
  no_tests: 'changing source and no tests',
  too_large: `changing more than ${MAX_SOURCE_FILES} source files or ${MAX_SOURCE_LINES} lines`,
  submodule: 'changing a submodule',
  no_message: 'with no message to make a prompt of',
  no_command: 'with no test command to propose',
  unusable: 'that could not be set up',
  prepare_failed: 'where prepare failed',
  later_copy: 'where prepare installs a later version of the project',
  no_results: 'where no test result was seen',
  too_slow: 'whose tests did not finish',
  fix_fails: 'whose failing tests fail with the fix too',
  parent_passes: 'whose tests pass without the fix',
  flaky: 'whose deciding tests are flaky',
} as const;

export type DropReason = keyof typeof DROP_REASONS;

/** These may be due to this machine or to the commands, so a later run tries such a commit again. */
export const SETUP_FAULTS: readonly DropReason[] = ['unusable', 'prepare_failed', 'no_results'];

export interface Drop {
  reason: DropReason;
  /** For a person. It may go on with a command's output. */
  detail?: string;
}
