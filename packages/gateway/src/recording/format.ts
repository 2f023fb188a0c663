// A recording is JSON lines: a `part` for each distinct piece of the requests, and a `call` for each exchange.
// A request repeats the whole conversation, so a call names only the parts that are new to it.

/** A field of a request's body: one part, or a list that keeps the first parts of the conversation's last request. */
export type StoredField = number | { keep: number; add: number[] };

export interface StoredPart {
  type: 'part';
  id: number;
  value: unknown;
}

export interface StoredCall {
  type: 'call';
  conversation: number;
  wire: string;
  /** Without the query. */
  path: string;
  request: Record<string, StoredField>;
  /** Null when no response came. */
  response: { status: number; headers: Record<string, string>; body: string } | null;
  /** `failed`: not the agent's fault. `abandoned`: the agent hung up, or was stopped. */
  outcome: 'answered' | 'failed' | 'abandoned';
}
