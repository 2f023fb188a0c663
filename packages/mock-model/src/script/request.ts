/** What a request says to the model, in the same terms on every wire. */
export interface Conversation {
  /** All system and developer text, joined by line feeds. */
  system: string;
  /** Each text part of each user message, in order. */
  userTexts: string[];
  /** The names of the tools on offer. */
  tools: string[];
  toolResults: string[];
  /** How many replies of the model the conversation already holds. */
  replyCount: number;
  model: string;
  /** The reasoning effort asked for. */
  effort?: string;
}

/** A request as the scripted model received it. */
export interface RecordedRequest extends Conversation {
  /** It came from a subagent that the script started. */
  subagent: boolean;
  /** By lower-case name. */
  headers: Record<string, string>;
  /** The parsed JSON, in the wire's own shape. */
  body: unknown;
}
