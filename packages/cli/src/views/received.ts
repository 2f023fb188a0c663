import { type ArmSummary, receivedTable } from '@bench/report';
import { oneLine, table } from '../terminal/format.js';
import type { Colors } from '../terminal/output.js';

/** In how many of each arm's trials the model was given each instruction file, skill and MCP tool. */
export function receivedView(arms: readonly ArmSummary[], { dim }: Colors): string[] {
  const { rows, left_out } = receivedTable(arms);
  if (rows.length === 0) return [];
  return [
    ...table([
      ['given to the model', ...arms.map(({ id }) => id)].map(dim),
      ...rows.map(({ kind, name, cells }) => [`${dim(kind)} ${oneLine(name)}`, ...cells]),
    ]),
    ...(left_out > 0 ? [dim(`and ${left_out} more in summary.json`)] : []),
  ];
}
