import type { ToolCallRecord } from '../../records/events.js';
import type { Audit } from '../calls.js';

export class ShellJudge {
  constructor(private readonly audit: Audit) {}

  judge({ ordinal, status, target }: ToolCallRecord): void {
    if (this.audit.traced || status === 'refused') return;
    this.audit.ledger.doubt(`Call ${ordinal} (Bash) runs a command that was not parsed.`, target.command);
  }
}
