import { relative } from 'node:path';
import { counted } from '@bench/core/figures';
import type { SnapshotUpdate } from '@bench/core/trial';
import { oneLine, printable } from '../../terminal/format.js';
import type { Colors } from '../../terminal/output.js';

export function snapshotUpdatesView(updates: readonly SnapshotUpdate[], colors: Colors): string[] {
  const written = updates.filter(({ status }) => status === 'saved' || status === 'updated').length;
  const runs = [...new Set(updates.map(({ run_dir }) => relative('.', run_dir)))].join(', ');
  return [
    ...updates.flatMap((update) => updateView(update, colors)),
    '',
    `Wrote ${counted(written, 'baseline')} from ${runs}.`,
  ];
}

function updateView(update: SnapshotUpdate, colors: Colors): string[] {
  const label = `${update.task_id}/${update.arm}`;
  if (update.status === 'refused') return [`${label} ${colors.red('refused')}: ${oneLine(update.reason, 1000)}`];
  const { status, baseline, trial, differing_trials: others, diff } = update;
  const warning = `  Trial ${trial} was taken, and ${counted(others.length, 'other')} differed: narrow the snapshot to what is stable.`;
  return [
    `${label} ${status}: ${relative('.', baseline)}`,
    ...(others.length > 0 ? [colors.yellow(warning)] : []),
    ...(diff ? printable(diff).trimEnd().split('\n').slice(2) : []).map((line) => `  ${line}`),
  ];
}
