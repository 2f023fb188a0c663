import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from '@bench/core/spi';
import type { Job } from './job.js';
import type { Server } from './server.js';
import { infoSchema, type Print, partSchema, Transcript } from './transcript.js';

const ABORT_INTERVAL_MS = 200;

/** These wait for a person. `opencode run` denies the same three. */
const UNATTENDED = ['question', 'plan_enter', 'plan_exit'].map((permission) => ({
  permission,
  pattern: '*',
  action: 'deny',
}));

const sessionSchema = z.object({ id: z.string(), parentID: z.string().optional() });
const messageSchema = z.object({ info: infoSchema, parts: z.array(partSchema) });
const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, properties: Shape) =>
  z.object({ type: z.literal(type), properties: z.object(properties) });
const eventSchema = z.discriminatedUnion('type', [
  event('session.created', { info: sessionSchema }),
  event('message.updated', { info: infoSchema }),
  event('message.part.updated', { part: partSchema }),
  event('permission.asked', { id: z.string(), sessionID: z.string() }),
]);

/** Gives the prompt to a new session, and prints what happens in it until it has ended or has been stopped. */
export async function runSession(server: Server, job: Job, stop: AbortSignal, print: Print): Promise<void> {
  const { id } = await server.read('/session', sessionSchema, { body: { title: job.title, permission: UNATTENDED } });
  const transcript = new Transcript(id, print);
  const disconnect = new AbortController();
  const events = server.events(disconnect.signal);
  // Waits for the first event, which confirms the subscription. The server does not replay earlier events.
  await events.next();
  stop.throwIfAborted();

  const body = {
    model: job.model && { providerID: job.model.provider, modelID: job.model.id },
    variant: job.variant,
    parts: [{ type: 'text', text: job.prompt }],
  };
  const reply = server.read(`/session/${id}/message`, messageSchema, { body, signal: disconnect.signal });
  try {
    const ended = await Promise.race([reply, follow(server, events, transcript), once(stop, 'abort').then(() => null)]);
    // Only the last message counts: an earlier one may hold a context overflow that was compacted away.
    if (ended?.info.error) print('error', { sessionID: id, error: ended.info.error });
  } finally {
    await abort(server, id, reply).catch((error: Error) => {
      throw new Error(`${error.message}; session ${id} could not be stopped, and may still be running`);
    });
    disconnect.abort();
    if (await catchUp(server, transcript)) print('accounted');
  }
}

async function follow(server: Server, events: AsyncGenerator<unknown, never>, transcript: Transcript): Promise<never> {
  for (;;) {
    const { data } = eventSchema.safeParse((await events.next()).value);
    switch (data?.type) {
      case 'session.created': {
        const { id, parentID } = data.properties.info;
        if (parentID && transcript.sessions.has(parentID)) transcript.sessions.add(id);
        break;
      }
      case 'message.updated':
        transcript.message(data.properties.info);
        break;
      case 'message.part.updated':
        transcript.part(data.properties.part);
        break;
      case 'permission.asked': {
        const { id, sessionID } = data.properties;
        // `once`, since `always` would stay in force on the user's server after the trial.
        if (transcript.sessions.has(sessionID)) await server.send(`/permission/${id}/reply`, { reply: 'once' });
      }
    }
  }
}

/** An abort that arrives before the prompt does nothing, so it is repeated until the prompt has been answered. */
async function abort(server: Server, id: string, reply: Promise<unknown>): Promise<void> {
  const answered = Promise.allSettled([reply]);
  do await server.send(`/session/${id}/abort`);
  while (!(await Promise.race([answered, sleep(ABORT_INTERVAL_MS, false)])));
}

/**
 * The prompt's reply can arrive before the last events, so the rest is read from the server's stored messages.
 * @returns whether the tokens of every model call are known
 */
async function catchUp(server: Server, transcript: Transcript): Promise<boolean> {
  let accounted = true;
  for (const id of transcript.sessions) {
    for (const child of await server.read(`/session/${id}/children`, z.array(sessionSchema))) {
      transcript.sessions.add(child.id);
    }
    for (const { info, parts } of await server.read(`/session/${id}/message`, z.array(messageSchema))) {
      transcript.message(info);
      for (const part of parts) transcript.part(part);
      const rejected = info.error !== undefined && info.error.name !== 'MessageAbortedError';
      if (info.role === 'assistant' && !rejected) accounted &&= parts.some(({ type }) => type === 'step-finish');
    }
  }
  return accounted;
}
