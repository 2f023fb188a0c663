import type { AgentEvent, Decoder, LaunchContext } from '@bench/core/spi';
import { faultOf } from './faults.js';
import {
  announcementSchema,
  type Item,
  type Message,
  messageSchema,
  type Notification,
  notificationSchema,
  skillListSchema,
  threadStartedSchema,
} from './output.js';
import { unwantedSkills } from './project.js';
import { decline, interrupt, LIST_SKILLS, MACHINE_SETTINGS, startThread, startTurn } from './requests.js';
import { Thread } from './thread.js';

const send = (stdin: string): AgentEvent => ({ type: 'send', stdin });

/** app-server would wait for the next request for ever; `end` closes its input, and that stops it. */
function giveUp(message: string, source: 'harness' | 'environment' = 'harness'): AgentEvent[] {
  return [{ type: 'fault', source, message }, { type: 'end' }];
}

export function decoder(context: LaunchContext): Decoder {
  const threads = new Map<string, Thread>();
  let main: Thread | undefined;
  let mainId = '';
  let stopping = false;

  /** Any thread but the one that bench started is a subagent's. */
  function threadOf(id: string): Thread {
    const thread = threads.get(id) ?? new Thread(id, main?.model);
    threads.set(id, thread);
    return thread;
  }

  function onThreadStarted(result: unknown): AgentEvent[] {
    const { thread, model } = threadStartedSchema.parse(result);
    main = new Thread(undefined, model);
    mainId = thread.id;
    threads.set(mainId, main);
    return [{ type: 'session', model }, send(startTurn(thread.id, context.prompt))];
  }

  function onStop(): AgentEvent[] {
    stopping = true;
    if (!main?.turnId) return [{ type: 'end' }];
    return [...threads].flatMap(([id, { turnId }]) => (turnId ? send(interrupt(id, turnId)) : []));
  }

  function onResponse({ id, error, result }: Message): AgentEvent[] {
    if (id === 'stop') return onStop();
    if (stopping) return [];
    if (MACHINE_SETTINGS.includes(String(id))) {
      if (error) return [];
      stopping = true;
      return giveUp(`codex would load this machine's ${id}: use a sandbox, or move the file away`, 'environment');
    }
    if (error) {
      const source = error.message.includes('required MCP servers failed') ? 'environment' : 'harness';
      return giveUp(`codex rejected ${id}: ${error.message}`, source);
    }
    if (id === 'skills/extraRoots/set') return [send(LIST_SKILLS)];
    if (id === 'skills/list') return [send(startThread(unwantedSkills(skillListSchema.parse(result), context)))];
    return id === 'thread/start' ? onThreadStarted(result) : [];
  }

  function noteSubagentModel(item: Item): void {
    if (!('model' in item) || !item.model) return;
    const ids = item.type === 'subAgentActivity' ? [item.agentThreadId] : item.receiverThreadIds;
    for (const id of ids) threadOf(id).model = item.model;
  }

  function onNotification({ method, params }: Notification): AgentEvent[] {
    const thread = threadOf(params.threadId);
    switch (method) {
      case 'turn/started':
        thread.turnId = params.turn.id;
        return [];
      case 'turn/completed': {
        const { error, status } = params.turn;
        thread.turnId = undefined;
        // A subagent's failure is reported to its parent, which carries on.
        if (thread !== main) return [];
        if (error) return [{ type: 'fault', ...faultOf(error) }, { type: 'end' }];
        return status === 'completed' || stopping ? [{ type: 'end' }] : giveUp(`codex ended its turn as ${status}`);
      }
      case 'error': {
        // The message of a retry only counts the attempts.
        const message = params.error.additionalDetails ?? params.error.message;
        return params.willRetry ? [{ type: 'retry', ...faultOf({ ...params.error, message }) }] : [];
      }
      case 'item/started':
        return params.item ? thread.itemStarted(params.item) : [];
      case 'item/completed':
        if (!params.item) return [];
        noteSubagentModel(params.item);
        return thread.itemCompleted(params.item);
      case 'item/commandExecution/terminalInteraction':
        return thread.calls.wrote(params.itemId, params.stdin);
      case 'rawResponseItem/completed':
        return params.item ? thread.rawItem(params.item) : [];
      case 'rawResponse/completed':
        return thread.replied(params.usage);
      case 'hook/completed':
        return params.run.entries.flatMap(({ kind, text }) =>
          kind === 'warning'
            ? thread.calls.announced(announcementSchema.parse(JSON.parse(text)))
            : giveUp(`the hook that reports codex's calls failed: ${text}`, 'environment'),
        );
      case 'model/rerouted':
        thread.model = params.toModel;
        return [];
    }
  }

  return {
    wholeMessages: true,
    line(text) {
      const message = messageSchema.parse(JSON.parse(text));
      if (message.id !== undefined) return message.method ? [send(decline(message.id))] : onResponse(message);
      const notification = notificationSchema.parse(message);
      return notification ? onNotification(notification) : [];
    },
    followUp: (message) => startTurn(mainId, message),
    end: () => [...threads.values()].flatMap(({ calls }) => calls.unfinished()),
  };
}
