import { createHash } from 'node:crypto';
import type { ModelCall } from '../model/gateway.js';
import { isEventStream } from '../model/reply-reader.js';
import { isFields, parseJson } from '../wires/fields.js';
import type { StoredCall, StoredField, StoredPart } from './format.js';
import { storedStream } from './stream.js';

/** The response headers that a harness acts on. No header of a request is stored. */
const KEPT_HEADER = /^(content-type|retry-after(-ms)?|x-should-retry|anthropic-ratelimit-unified-(status|reset))$/;

/** Turns an agent's model calls into the lines of a recording. */
export class RecordingWriter {
  private readonly partIds = new Map<string, number>();
  /** The parts of each list in a conversation's last request, by conversation and field. */
  private readonly lists = new Map<string, number[]>();

  constructor(
    private readonly write: (line: StoredPart | StoredCall) => void,
    /** Takes the secrets out of JSON data. */
    private readonly redact: (data: unknown) => unknown,
  ) {}

  add(call: ModelCall): void {
    const { route, path, bytes, conversation } = call.request;
    const body = parseJson(bytes.toString());
    const fields = Object.entries(isFields(body) ? body : {});
    this.write({
      type: 'call',
      conversation,
      wire: route.wire.name,
      path: path.replace(/\?.*/s, ''),
      request: Object.fromEntries(fields.map(([name, value]) => [name, this.field(`${conversation} ${name}`, value)])),
      response: this.responseOf(call),
      outcome: call.silentMs !== undefined ? 'abandoned' : call.blame?.fault ? 'failed' : 'answered',
    });
  }

  private field(key: string, value: unknown): StoredField {
    if (!Array.isArray(value)) return this.part(value);
    const ids = value.map((item) => this.part(item));
    const before = this.lists.get(key) ?? [];
    this.lists.set(key, ids);
    const differs = ids.findIndex((id, index) => id !== before[index]);
    const keep = differs < 0 ? ids.length : differs;
    return { keep, add: ids.slice(keep) };
  }

  private part(value: unknown): number {
    const digest = createHash('sha256').update(JSON.stringify(value)).digest('base64');
    const known = this.partIds.get(digest);
    if (known) return known;
    const id = this.partIds.size + 1;
    this.partIds.set(digest, id);
    this.write({ type: 'part', id, value: this.redact(value) });
    return id;
  }

  private responseOf({ request, response }: ModelCall): StoredCall['response'] {
    if (!response) return null;
    const kept = Object.entries(response.headers).filter(([name]) => KEPT_HEADER.test(name));
    const headers = Object.fromEntries(kept.map(([name, value]) => [name, String(value)]));
    const text = response.text();
    if (response.status < 300 && isEventStream(headers['content-type'])) {
      return { status: response.status, headers, body: storedStream(request.route.wire, text, this.redact) };
    }
    const body = this.redact(parseJson(text) ?? text);
    return { status: response.status, headers, body: typeof body === 'string' ? body : JSON.stringify(body) };
  }
}
