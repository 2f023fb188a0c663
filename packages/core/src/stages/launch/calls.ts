import type { Pricing } from '../../host/pricing.js';
import type { Trial } from '../context/trial.js';
import type { Recorder } from '../events/recorder.js';
import type { Deadline } from '../limits/deadline.js';
import type { LimitGuard } from '../limits/guard.js';
import type { CallListener } from '../model/agent-model.js';
import { CallPricer } from '../model/calls.js';
import type { Ledger } from '../model/ledger.js';
import type { Receipts } from '../model/receipts.js';

interface Accounts {
  recorder: Recorder;
  guard: LimitGuard;
  ledger: Ledger;
  deadline: Deadline;
  pricing: Pricing;
  receipts?: Receipts;
}

/** Takes what the gateway sees to the trial's events, limits and ledger. */
export function callListener({ task, signal, redactor }: Trial, accounts: Accounts): CallListener {
  const { recorder, guard, ledger, deadline } = accounts;
  const pricer = new CallPricer(accounts.pricing, task.agent.model);
  let calls = 0;
  return {
    // A run whose budget is used up aborts its trials at the charge that does it.
    refuse: (underWay) => (signal.aborted || !guard.admits(underWay) ? 'bench has stopped this agent.' : undefined),
    onCall(seen) {
      calls++;
      const fault = seen.blame?.fault;
      const call = fault ? { ...seen, blame: { fault: { ...fault, message: redactor.text(fault.message) } } } : seen;
      accounts.receipts?.add(call);
      const error = ledger.add(call);
      if (call.reply && !error) guard.answered();
      for (const usage of pricer.usageOf(call)) recorder.metered(usage, calls);
      if (error) recorder.failed(error);
      if (error?.halts) guard.stop(error);
      if (call.retriesInMs) deadline.pause(call.retriesInMs);
    },
    onMissingReply: (message) => guard.stop({ code: 'replay_missing', message }),
  };
}
