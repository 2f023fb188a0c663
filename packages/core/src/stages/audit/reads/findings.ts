import type { AuditedRead, PolicyRecord, Profile, ReadCategory } from '../../../spec/stored/policy.js';
import { cached } from '../../../system/data/cached.js';
import { preview } from '../../../system/text/digest.js';

const MAX_LISTED = 200;
const MAX_TEXT = 1000;

const ALWAYS: ReadCategory[] = ['adjacent_attempts', 'prior_stores', 'hidden_material'];
const FORBIDDEN: Record<Profile, ReadCategory[]> = {
  none: [...ALWAYS, 'docs', 'examples', 'tests', 'source'],
  skills: [...ALWAYS, 'examples', 'tests', 'source'],
  all: ALWAYS,
};

export function isForbidden(profile: Profile | undefined, category: ReadCategory): boolean {
  return (profile ? FORBIDDEN[profile] : ALWAYS).includes(category);
}

/** What an agent could have got at. With neither, it is clean whatever it ran. */
export interface Exposure {
  /** Something forbidden was among the files that it could see. */
  inView: boolean;
  /** How it could have fetched something unseen, as a clause. */
  openWay?: string;
}

/** The tool or command behind a finding. */
export type Actor = Pick<AuditedRead, 'by' | 'call'>;

function keep<Item>(list: Map<string, Item>, key: string, item: Item): void {
  if (list.size < MAX_LISTED && !list.has(key)) list.set(key, item);
}

/** Collects what an audit finds, and gives the verdict. The lists are capped, which does not affect the verdict. */
export class Findings {
  readonly skillsRead = new Set<string>();
  private readonly reads = new Map<ReadCategory, Map<string, string>>();
  private readonly disallowed = new Map<string, AuditedRead>();
  private readonly attempts = new Map<string, AuditedRead>();
  private readonly opaque = new Map<string, string>();
  private unauditableReason: string | undefined;

  constructor(
    private readonly profile: Profile | undefined,
    private readonly redact: (text: string) => string,
    private readonly exposure: Exposure,
  ) {}

  forbids(category: ReadCategory): boolean {
    return isForbidden(this.profile, category);
  }

  read(path: string, category: ReadCategory, actor: Actor): void {
    const paths = cached(this.reads, category, () => new Map<string, string>());
    keep(paths, path, this.shown(path));
    if (this.forbids(category)) keep(this.disallowed, path, this.entry(path, category, actor));
  }

  attempt(path: string, category: ReadCategory, actor: Actor): void {
    if (this.forbids(category)) keep(this.attempts, path, this.entry(path, category, actor));
  }

  /** Notes that the agent may have read something that the audit cannot see. `reason` is a full sentence. */
  mayHaveRead(reason: string): void {
    if (this.exposure.inView) this.markUnauditable(reason);
  }

  /** Notes a way in which the agent could have used the network. `what` is the subject and verb of a sentence. */
  mayHaveFetched(what: string): void {
    const { openWay } = this.exposure;
    if (openWay) this.markUnauditable(`${what}, and ${openWay}.`);
  }

  markUnauditable(reason: string): void {
    this.unauditableReason ??= this.shown(reason);
  }

  /** Lists a shell command whose words do not tell all that it read. */
  markOpaque(command: string): void {
    keep(this.opaque, this.shown(command), this.shown(command));
  }

  record(observed: PolicyRecord['observed'], supplied: string[]): PolicyRecord {
    return {
      profile: this.profile ?? null,
      observed,
      ...this.verdict(),
      disallowed_reads: [...this.disallowed.values()],
      attempted_reads: [...this.attempts.values()],
      escalated_to_product_code: this.profile === 'all' && (this.reads.has('source') || this.reads.has('tests')),
      opaque_shell_commands: [...this.opaque.values()],
      reads_by_category: Object.fromEntries([...this.reads].map(([name, paths]) => [name, [...paths.values()].sort()])),
      skills: { supplied, read: supplied.filter((name) => this.skillsRead.has(name)) },
    };
  }

  private verdict(): Pick<PolicyRecord, 'validity' | 'reason'> {
    const [first] = this.disallowed.values();
    if (first) {
      const rule = ALWAYS.includes(first.category) ? 'no trial may read' : `the profile ${this.profile} does not allow`;
      const reason = `The agent read ${first.path} (${first.category.replace('_', ' ')}), which ${rule}.`;
      return { validity: 'contaminated', reason };
    }
    if (this.unauditableReason) return { validity: 'unauditable', reason: this.unauditableReason };
    if (!this.exposure.inView && !this.exposure.openWay) {
      return { validity: 'clean', reason: 'Nothing forbidden was in view, and nothing was fetched.' };
    }
    return { validity: 'clean', reason: 'Every read is accounted for, and none is disallowed.' };
  }

  private entry(path: string, category: ReadCategory, { by, call }: Actor): AuditedRead {
    return { path: this.shown(path), category, by: this.shown(by), call };
  }

  /** Redacts before truncating, since a truncated secret would not be recognized. */
  private shown(text: string): string {
    return preview(this.redact(text), MAX_TEXT);
  }
}
