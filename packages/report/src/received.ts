import type { TrialRow } from '@bench/core/records';

const KINDS = { instructions: 'file', skills: 'skill', mcp_tools: 'tool' } as const;
const ROWS_SHOWN = 12;

/** How often one instruction file, skill or MCP tool reached an arm's model. */
export interface ReceivedItem {
  kind: (typeof KINDS)[keyof typeof KINDS];
  name: string;
  /** The trials that had it, and whose model calls passed the gateway. */
  trials: number;
  given: number;
  /** Null for an instruction file. */
  used: number | null;
}

export function receivedBy(rows: readonly TrialRow[]): ReceivedItem[] {
  const items = new Map<string, ReceivedItem>();
  for (const { received } of rows) {
    for (const field of ['instructions', 'skills', 'mcp_tools'] as const) {
      for (const { name, given, ...rest } of received?.[field] ?? []) {
        const kind = KINDS[field];
        const item = items.get(`${kind} ${name}`) ?? { kind, name, trials: 0, given: 0, used: null };
        items.set(`${kind} ${name}`, item);
        item.trials++;
        if (given) item.given++;
        if ('used' in rest) item.used = (item.used ?? 0) + Number(rest.used);
      }
    }
  }
  return [...items.values()];
}

/** By arm, an earlier arm whose model was sent the same first request on every task that both have run. */
export function twinsAmong(arms: readonly string[], rows: readonly TrialRow[]): Map<string, string> {
  const requests = new Map(arms.map((arm) => [arm, new Map<string, Set<string>>()]));
  for (const { arm, task_id, received } of rows) {
    const byTask = requests.get(arm);
    if (received) byTask?.set(task_id, (byTask.get(task_id) ?? new Set<string>()).add(received.first_request));
  }
  const areTwins = (one: string, other: string): boolean => {
    const shared = [...(requests.get(one) ?? [])].flatMap(([task, own]) => {
      const others = requests.get(other)?.get(task);
      return others ? others.size === own.size && [...own].every((request) => others.has(request)) : [];
    });
    return shared.length > 0 && shared.every(Boolean);
  };
  return new Map(
    arms.flatMap((arm, index) => {
      const twin = arms.slice(0, index).find((earlier) => areTwins(earlier, arm));
      return twin ? [[arm, twin] as const] : [];
    }),
  );
}

export function twinInWords(arm: string, twin: string): string {
  return `Arms ${twin} and ${arm} sent the model the same first request on every task. Unless they are meant to differ only later, any gap between them is noise.`;
}

/** What the models received, with a cell for each arm. The rows in which the arms differ come first. */
export interface ReceivedTable {
  rows: { kind: ReceivedItem['kind']; name: string; cells: string[] }[];
  left_out: number;
}

export function receivedTable(arms: readonly { received: readonly ReceivedItem[] }[]): ReceivedTable {
  const byArm = arms.map(({ received }) => new Map(received.map((item) => [`${item.kind} ${item.name}`, item])));
  const rows = [...new Map(byArm.flatMap((items) => [...items]))].map(([key, { kind, name }]) => {
    const items = byArm.map((own) => own.get(key));
    const differs = new Set(items.map((item) => Boolean(item?.given))).size > 1;
    // Of a server's many tools or a repository's many skills, those that were used say the most.
    const rank = 2 * Number(differs) + Number(kind === 'file' || items.some((item) => item?.used));
    return { kind, name, cells: items.map(cellOf), rank };
  });
  const shown = rows.sort((a, b) => b.rank - a.rank).slice(0, ROWS_SHOWN);
  return { rows: shown.map(({ rank, ...row }) => row), left_out: rows.length - shown.length };
}

function cellOf(item: ReceivedItem | undefined): string {
  if (!item) return '-';
  return `${item.given}/${item.trials}${item.used === null || item.given + item.used === 0 ? '' : `, used in ${item.used}`}`;
}
