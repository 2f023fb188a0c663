// What passes between the adapter and its client.

/** The first line of the client's input. */
export interface Setup {
  authMethod?: string;
  mcpServers: { name: string; url: string }[];
}

/** Each further line. */
export type Command = { prompt: string } | 'cancel';

/** The client prints these as `{"bench": REPORT}`, among the agent's own messages. */
export type Report =
  | { type: 'initialized'; version?: string }
  | { type: 'prompted' }
  | { type: 'answered'; stopReason?: string }
  /** The agent answered a request with an error. */
  | { type: 'rejected'; method: string; code: number; message: string; data?: unknown }
  /** The agent cannot do what the task needs. */
  | { type: 'unfit'; message: string };

/** Node's line reader takes U+2028 and U+2029 for line ends too. */
export function inputLine(value: Setup | Command): string {
  return `${JSON.stringify(value).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')}\n`;
}
