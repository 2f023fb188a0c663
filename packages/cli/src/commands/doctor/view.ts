import type { Diagnosis } from '../../project/diagnosis.js';
import { oneLine, shortPath, table } from '../../terminal/format.js';
import { type Colors, paragraphs } from '../../terminal/output.js';

const REASON_WIDTH = 300;
const COLORS = { proven: 'green', failed: 'red', unsupported: 'dim' } as const;

export function doctorView(
  diagnoses: readonly Diagnosis[],
  obstacle: { reason: string; fix: string } | undefined,
  colors: Colors,
): string[] {
  const rows = diagnoses.map((diagnosis) => [
    oneLine(diagnosis.name),
    versionOf(diagnosis, colors),
    diagnosis.path ? shortPath(diagnosis.path) : oneLine(diagnosis.reason ?? ''),
  ]);
  const fixes = diagnoses.flatMap(({ name, fix }) => (fix ? [[oneLine(name), oneLine(fix)]] : []));
  return paragraphs(
    table([['harness', 'version', 'program'].map(colors.dim), ...rows]),
    obstacle
      ? [
          colors.yellow(`No sandbox works here, so a real run is refused: ${oneLine(obstacle.reason)}`),
          `  ${oneLine(obstacle.fix)}`,
        ]
      : ['The sandbox, bubblewrap, works.'],
    fixes.length > 0 ? [colors.bold('To install'), ...table(fixes, { indent: 2 })] : [],
    ...cellsView(diagnoses, colors),
  );
}

function versionOf({ status, version, tested, tested_version }: Diagnosis, { green, yellow }: Colors): string {
  if (status !== 'installed') return status === 'missing' ? yellow('not installed') : '';
  if (tested) return `${version} ${green('(tested)')}`;
  return `${version ?? 'unknown'}${tested_version ? yellow(` (tested with ${oneLine(tested_version)})`) : ''}`;
}

/** A column for each harness, then the reason for each failure. */
function cellsView(diagnoses: readonly Diagnosis[], colors: Colors): string[][] {
  const verified = diagnoses.filter(({ cells }) => cells);
  if (verified.length === 0) return [];
  const names = new Set(verified.flatMap(({ cells }) => (cells ?? []).map(({ cell }) => cell)));
  const rows = [...names].map((name) => [
    name,
    ...verified.map(({ cells }) => {
      const status = cells?.find(({ cell }) => cell === name)?.status;
      return status ? colors[COLORS[status]](status) : '';
    }),
  ]);
  const failures = verified.flatMap(({ name, cells }) =>
    (cells ?? []).flatMap(({ cell, reason }) => (reason ? [[oneLine(name), cell, oneLine(reason, REASON_WIDTH)]] : [])),
  );
  return [
    table([['cell', ...verified.map(({ name }) => oneLine(name))].map(colors.dim), ...rows]),
    failures.length > 0 ? [colors.bold('Failed'), ...table(failures, { indent: 2 })] : [],
  ];
}
