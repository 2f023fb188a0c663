import type { TrialIdentity } from '@bench/core/spi';

/** What the caller reads from standard input. */
export interface Call {
  export: string;
  method?: string;
  input: unknown;
  context: { prompt: string; workspace: string; taskDir: string; trial: TrialIdentity; mock: boolean };
}

export type Outcome = { answer: string } | { fault: string };

/** Starts the line that holds the outcome. The function shares standard output, and may print anything else. */
export function outcomeMark(trial: TrialIdentity): string {
  return `bench outcome ${trial.id} `;
}
