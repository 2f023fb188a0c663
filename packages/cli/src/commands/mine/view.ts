import { counted, dollars, grouped } from '@bench/core/figures';
import {
  DROP_REASONS,
  type DropReason,
  lineOf,
  MAX_SETUP_FAULTS,
  type Mining,
  type MiningObserver,
} from '@bench/interchange';
import { quote } from 'shlex';
import { oneLine, printable, shortPath, table } from '../../terminal/format.js';
import { paragraphs, stderr, stdout } from '../../terminal/output.js';

const SUBJECT_WIDTH = 80;
const OUTPUT_LINES = 15;

/** In the quotes that are easiest to read. */
function asOneWord(line: string): string {
  return line.includes("'") && !/["$`\\!]/.test(line) ? `"${line}"` : quote(line);
}

export function miningProgress(): MiningObserver {
  const { dim, green, yellow } = stderr.colors;
  const explained = new Set<DropReason>();
  return {
    chose({ run, prepare, from }) {
      const flags = [...(prepare ? [['--prepare', prepare.run] as const] : []), ['--run', run] as const];
      const lines = flags.map(([flag, words]) => `  ${flag} ${oneLine(asOneWord(lineOf(words)))}`);
      if (from) stderr.print([`Chosen from ${from}:`, ...lines]);
    },
    trying({ seen, total, commit, subject }) {
      stderr.print([`${dim(`[${seen}/${total}]`)} ${commit.slice(0, 8)} ${oneLine(subject, SUBJECT_WIDTH)}`]);
    },
    tried(outcome) {
      if ('id' in outcome) {
        const { failToPass, passToPass } = outcome;
        return stderr.print([
          `  ${green('kept')}: ${counted(failToPass, 'test')} to mend, ${grouped(passToPass)} to keep passing`,
        ]);
      }
      // The output is shown once for each reason, since it tends to be the same.
      const { reason, detail = '' } = outcome;
      const lines = explained.has(reason) ? [] : printable(detail).split('\n').filter(Boolean);
      explained.add(reason);
      const shown = [...lines.slice(0, 1), ...lines.slice(1).slice(-OUTPUT_LINES)];
      stderr.print([
        `  ${yellow('dropped')}: a commit ${DROP_REASONS[reason]}`,
        ...shown.map((line) => dim(`    ${line.slice(0, 300)}`)),
      ]);
    },
  };
}

const ENDINGS: Record<Mining['ended'], string[]> = {
  history: [],
  limit: [],
  interrupted: ['Interrupted. Run the same command again to go on.'],
  setup_faults: [
    `Stopped, since the tests of ${MAX_SETUP_FAULTS} commits in a row could not be run. Give --prepare and --run to go on.`,
  ],
};

/** @param costs what each model-written prompt cost; null where that is unknown */
export function miningView(
  { seen, tasks, written, dropped, ended }: Mining,
  out: string,
  costs: readonly (number | null)[],
): string[] {
  const counts = Object.entries(DROP_REASONS).flatMap(([reason, words]) => {
    const count = dropped[reason as DropReason];
    return count ? [[grouped(count), words]] : [];
  });
  const flagged = written.flatMap(({ id, flags }) => flags.map(({ reason }) => `  ${id}: ${oneLine(reason, 200)}`));
  const usd = costs.reduce((sum, cost) => (sum === null || cost === null ? null : sum + cost), 0);
  const dir = shortPath(out);
  return paragraphs(
    [
      stdout.colors.bold(`Saw ${counted(seen, 'commit')}, and kept ${counted(tasks.length, 'task')} in ${dir}.`),
      ...(counts.length > 0 ? ['Dropped:', ...table(counts, { indent: 2, right: (column) => column === 0 })] : []),
    ],
    flagged.length > 0 ? ['Read these before you use them:', ...flagged] : [],
    costs.length > 0
      ? [`Writing ${counted(costs.length, 'prompt')} cost ${usd === null ? 'an unknown amount' : dollars(usd)}.`]
      : [],
    ENDINGS[ended],
    tasks.length > 0 && ended !== 'interrupted' ? [`Next: bench check ${quote(dir)} --strict`] : [],
  );
}
