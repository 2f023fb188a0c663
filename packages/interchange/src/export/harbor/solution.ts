import { realpathSync } from 'node:fs';
import type { ResolvedTask } from '@bench/core/plan';
import { fillPlaces } from '@bench/core/trial';
import { quote } from 'shlex';
import type { FileContent } from '../../conversion/conversion.js';
import { SOLUTION_DIR } from '../../conversion/harbor-layout.js';
import { workdirOf } from './environment.js';
import { supportFilesFor } from './support-files.js';

/** The `solution` folder, for Harbor's oracle. */
export function solutionOf(task: ResolvedTask, out: string): Record<string, FileContent> {
  const { solution, solution_run: run, solution_at: place } = task;
  const lines: string[] = [];
  const files: Record<string, FileContent> = {};
  if (solution && (place || !run)) {
    files['solution/files'] = { copyOf: realpathSync(solution) };
    lines.push(`mkdir -p ${quote(place ?? '.')}`, `cp -Rf ${SOLUTION_DIR}/files/. ${quote(place ?? '.')}`);
  }
  if (run) {
    const places = { taskDir: `${SOLUTION_DIR}/task`, workspace: workdirOf(task) };
    Object.assign(files, supportFilesFor(task, { commands: run, declared: [], folder: 'solution/task', out }));
    lines.push(`exec ${run.map((word) => quote(fillPlaces(word, places))).join(' ')}`);
  }
  if (lines.length === 0) return {};
  const text = ['#!/bin/sh', 'set -eu', `cd ${quote(workdirOf(task))}`, ...lines, ''].join('\n');
  return { ...files, 'solution/solve.sh': { text, executable: true } };
}
