import type { ModelName } from './model/provider.js';

/**
 * The source of a plugin that runs inside OpenCode. It adds to standard output what `opencode run` leaves out: the
 * model, retries, the start of each tool call, and all that subagents do, and keeps the lines in order. It imports no
 * package, so nothing has to be installed for it.
 */
export function observerSource(model: ModelName): string {
  return `const requested = ${JSON.stringify(model)};
${OBSERVER}`;
}

const OBSERVER = String.raw`
import { writeSync } from 'node:fs';

// OpenCode exits without draining a full pipe, which loses the end of a run. A write that blocks loses nothing, and
// lines cannot interleave.
function writeWhole(chunk) {
  const bytes = Buffer.from(chunk);
  for (let sent = 0; sent < bytes.length; ) {
    try {
      sent += writeSync(1, bytes, sent);
    } catch (error) {
      if (error.code !== 'EAGAIN') throw error;
      Bun.sleepSync(1);
    }
  }
}

// OpenCode prints an event up to whole steps after a plugin hears of it, and a stop would lose those steps. So both
// print each event, and the later of the two is dropped.
const leads = new Map();
function isFirst(side, { type, part, error }) {
  const key = type + ' ' + (part?.id ?? error?.name);
  const lead = leads.get(key) ?? 0;
  leads.set(key, lead + side);
  return lead * side >= 0;
}

function print(type, fields) {
  const line = { type, timestamp: Date.now(), ...fields };
  if (isFirst(1, line)) writeWhole(JSON.stringify(line) + '\n');
}

function printForOpenCode(chunk, ...rest) {
  let isNew = true;
  try {
    isNew = isFirst(-1, JSON.parse(Buffer.from(chunk).toString()));
  } catch {
    // Not an event.
  }
  if (isNew) writeWhole(chunk);
  rest.find((argument) => typeof argument === 'function')?.();
  return true;
}

export const BenchObserver = async () => {
  process.stdout.write = printForOpenCode;
  // The session of the first message. A subagent's may date from an earlier launch.
  let main;
  const isSubagent = (session) => Boolean(main && session) && session !== main;
  const started = new Set();
  let config;
  let announced = false;

  // OpenCode exits 1 after any error, even a context overflow that it compacted away before it finished the task.
  const errors = new Set();
  let finished = false;
  process.on('exit', () => {
    if (finished && errors.size === 1 && errors.has('ContextOverflowError')) process.exitCode = 0;
  });

  function lineType(part) {
    if (part.type === 'tool' && part.state.status === 'running') {
      // A running call is updated with each piece of its output.
      if (started.has(part.id)) return undefined;
      started.add(part.id);
      return 'tool_start';
    }
    if (part.type === 'tool') return part.state.status === 'pending' ? undefined : 'tool_use';
    if (part.type === 'text' || part.type === 'reasoning') return part.time?.end ? part.type : undefined;
    return { 'step-start': 'step_start', 'step-finish': 'step_finish' }[part.type];
  }

  return {
    async config(loaded) {
      config = loaded;
    },

    // Declaring a model that the catalogue has would discard its higher prices for long prompts.
    provider: {
      id: requested.provider,
      async models({ models }) {
        if (Object.hasOwn(models, requested.id)) delete config.provider[requested.provider].models[requested.id];
        return models;
      },
    },

    async 'chat.message'({ sessionID }) {
      main ??= sessionID;
    },

    // Runs before each model call. OpenCode itself ignores a variant that the model does not have.
    async 'chat.params'({ model, message }) {
      const name = model.providerID + '/' + model.id;
      const variant = message.model.variant;
      const variants = Object.keys(model.variants ?? {});
      if (variant && !variants.includes(variant)) {
        const fix = variants.length > 0 ? 'use one of ' + variants.join(', ') : 'it has none, so remove variant';
        throw new Error('OpenCode has no variant ' + JSON.stringify(variant) + ' for ' + name + ': ' + fix);
      }
      if (!announced) print('model', { model: name });
      announced = true;
    },

    async event({ event: { type, properties } }) {
      if (type === 'session.error' && !isSubagent(properties.sessionID)) {
        errors.add(properties.error?.name);
        finished = false;
        if (properties.sessionID && properties.error) print('error', properties);
      }
      if (type === 'session.status' && properties.status.type === 'retry') {
        print('retry', { message: properties.status.message });
      }
      if (type !== 'message.part.updated') return;
      const { part } = properties;
      if (part.type.startsWith('step-') && !isSubagent(part.sessionID)) finished = part.reason === 'stop';
      const line = lineType(part);
      if (line) print(line, { sessionID: part.sessionID, subagent: isSubagent(part.sessionID), part });
    },
  };
};
`;
