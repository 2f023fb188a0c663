// An ACP agent that does what its argument says, for the cases that no real one can be made to show.
import { createInterface } from 'node:readline';

const {
  offer,
  turn = [],
  error,
  stopReason = 'end_turn',
  exit,
  asksModel,
  asksPermission,
} = JSON.parse(process.argv[2]);
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const update = (update) => send({ method: 'session/update', params: { sessionId: 's', update } });
const say = (text) => update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });

async function askModel() {
  const { OWN_URL, OWN_KEY, OWN_MODEL } = process.env;
  const body = JSON.stringify({ model: OWN_MODEL, messages: [{ role: 'user', content: 'Go.' }] });
  const headers = { authorization: `Bearer ${OWN_KEY}`, 'content-type': 'application/json' };
  const reply = await fetch(`${OWN_URL}/chat/completions`, { method: 'POST', headers, body });
  return (await reply.json()).choices[0].message.content;
}

const input = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

async function askPermission() {
  const options = ['reject_once', 'allow_always', 'allow_once'].map((kind) => ({ kind, name: kind, optionId: kind }));
  const toolCall = { toolCallId: 'asked', kind: 'edit' };
  send({ id: 'ask', method: 'session/request_permission', params: { sessionId: 's', toolCall, options } });
  return JSON.parse((await input.next()).value).result.outcome.optionId;
}

let login;
for await (const line of input) {
  const { id, method, params } = JSON.parse(line);
  if (method === 'initialize') {
    send({ id, result: { protocolVersion: 1, agentInfo: { name: 'own', version: '4.5.6' }, ...offer } });
  } else if (method === 'authenticate') {
    login = params.methodId;
    send({ id, result: {} });
  } else if (method === 'session/new') {
    say('Welcome.');
    const needsLogin = offer?.authMethods && !login;
    send(needsLogin ? { id, error: { code: -32000, message: 'Log in' } } : { id, result: { sessionId: 's' } });
  } else if (method === 'session/prompt') {
    if (asksPermission && (await askPermission()) !== 'allow_once') process.exit(1);
    for (const each of turn) (typeof each === 'string' ? say : update)(each);
    if (asksModel) say(await askModel());
    if (exit !== undefined) process.exit(exit);
    send(error ? { id, error } : { id, result: { stopReason, usage: { inputTokens: 7, outputTokens: 7 } } });
  }
}
