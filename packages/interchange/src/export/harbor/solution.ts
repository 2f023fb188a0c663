import { realpathSync } from 'node:fs';
import { fillPlaces, type ResolvedTask } from '@bench/core/internal';
import type { FileContent } from '../../conversion.js';
import { quoted, SOLUTION_DIR } from '../../harbor-layout.js';
import { workdirOf } from './environment.js';
import { materialFor } from './material.js';

/** The `solution` folder, for Harbor's oracle. */
export function solutionOf(task: ResolvedTask, out: string): Record<string, FileContent> {
  const { solution, solution_run: run, solution_at: place } = task;
  const lines: string[] = [];
  const files: Record<string, FileContent> = {};
  if (solution && (place || !run)) {
    files['solution/files'] = { copyOf: realpathSync(solution) };
    lines.push(`mkdir -p ${quoted(place ?? '.')}`, `cp -Rf ${SOLUTION_DIR}/files/. ${quoted(place ?? '.')}`);
  }
  if (run) {
    const places = { taskDir: `${SOLUTION_DIR}/task`, workspace: workdirOf(task) };
    Object.assign(files, materialFor(task, { commands: run, declared: [], folder: 'solution/task', out }));
    lines.push(`exec ${run.map((word) => quoted(fillPlaces(word, places))).join(' ')}`);
  }
  if (lines.length === 0) return {};
  const text = ['#!/bin/sh', 'set -eu', `cd ${quoted(workdirOf(task))}`, ...lines, ''].join('\n');
  return { ...files, 'solution/solve.sh': { text, executable: true } };
}
