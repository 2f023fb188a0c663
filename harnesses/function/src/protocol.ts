import type { TrialIdentity } from '@bench/core/spi';

/** What the caller reads from standard input. */
export interface Call {
  export: string;
  method?: string;
  input: unknown;
  context: { prompt: string; workspace: string; taskDir: string; trial: TrialIdentity; mock: boolean };
}

/** `fault`: the function could not be called. */
export type Report = { begun: true } | { answer: string } | { fault: string };

/** Starts each line that holds a report. The function shares standard output, and may print anything else. */
export function reportPrefix(trial: TrialIdentity): string {
  return `bench outcome ${trial.id} `;
}
