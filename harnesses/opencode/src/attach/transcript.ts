import { z } from '@bench/core/spi';

export const partSchema = z.looseObject({
  id: z.string(),
  sessionID: z.string(),
  type: z.string(),
  time: z.looseObject({ end: z.number().optional() }).optional(),
  state: z.looseObject({ status: z.string() }).optional(),
});

export const infoSchema = z.object({
  sessionID: z.string(),
  role: z.string(),
  providerID: z.string().optional(),
  modelID: z.string().optional(),
  error: z.looseObject({ name: z.string() }).optional(),
});

type Part = z.output<typeof partSchema>;

export type Print = (type: string, fields?: object) => void;

function lineType({ type, state, time }: Part): string | undefined {
  switch (type) {
    case 'step-start':
      return 'step_start';
    case 'step-finish':
      return 'step_finish';
    case 'text':
    case 'reasoning':
      // Skips the prompt and any reply that is still being written: neither has an end time.
      return time?.end ? type : undefined;
    case 'tool':
      if (state?.status === 'pending') return undefined;
      return state?.status === 'running' ? 'tool_start' : 'tool_use';
    default:
      return undefined;
  }
}

/** Prints a session and its subagents in the lines of `opencode run`, each once however often it is seen. */
export class Transcript {
  /** The session itself, then its subagents. */
  readonly sessions: Set<string>;
  private readonly printed = new Set<string>();

  constructor(
    private readonly root: string,
    private readonly print: Print,
  ) {
    this.sessions = new Set([root]);
  }

  message({ sessionID, role, providerID, modelID }: z.output<typeof infoSchema>): void {
    if (sessionID !== this.root || role !== 'assistant') return;
    this.once('model', this.root, { model: `${providerID}/${modelID}` });
  }

  part(part: Part): void {
    const { id, sessionID } = part;
    const type = this.sessions.has(sessionID) && lineType(part);
    if (type) this.once(type, id, { sessionID, subagent: sessionID !== this.root, part });
  }

  private once(type: string, id: string, fields: object): void {
    const key = `${type} ${id}`;
    if (!this.printed.has(key)) this.print(type, fields);
    this.printed.add(key);
  }
}
