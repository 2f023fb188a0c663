import { basename } from 'node:path';
import { REPORT } from '../test-runner.js';
import type { Exercise, Grader } from './language.js';

const STAGING = `# Usage: sh grade.sh EXERCISE SOLUTION_FILE...
# Runs hidden/ on a copy of the solution files, in a folder named as the exercise is.
set -e
name=$1
shift
workspace=$PWD
report=$workspace/${REPORT}
# Build tools take settings from the folders above, and the agent could write to TMPDIR.
stage=$(mktemp -d /tmp/bench-grade-XXXXXX)
trap 'rm -rf "$stage"' EXIT
exercise=$stage/exercises/$name
mkdir -p "$exercise"
cp -R "$(dirname "$0")/hidden/." "$exercise"
chmod -R u+w "$exercise"
for file; do
  mkdir -p "$(dirname "$exercise/$file")"
  if [ -f "$file" ]; then cp -- "$file" "$exercise/$file"; fi
done
cd "$exercise"
`;

/** A grader that copies the tests and the agent's solution files to a new folder, and runs `commands` there. */
export function shellGrader({ dir, stubs }: Exercise, commands: string): Pick<Grader, 'run' | 'files'> {
  return {
    run: ['sh', '{{task_dir}}/grade.sh', basename(dir), ...stubs],
    files: { 'grade.sh': `${STAGING}\n${commands}` },
  };
}

/**
 * A `prepare` command whose script runs in an empty folder, which is removed afterwards. It gets `args` as "$@".
 * @param purpose heads the script, so that bench shows it while the command runs
 */
export function inScratchFolder(purpose: string, script: string, args: readonly string[] = []): string[] {
  const start = `workspace=$PWD\nscratch=$(mktemp -d)\ntrap 'rm -rf "$scratch"' EXIT\ncd "$scratch"\n`;
  return ['sh', '-ec', `# ${purpose}\n${start}${script}`, 'sh', ...args];
}
