import { at, countAt, isFields, listAt, parseJson } from '../wires/fields.js';

/**
 * The body of a recording's request, as it was sent. Only its own parts are held in memory, so `lines` is read twice.
 * @param number counts the calls from 1
 */
export async function readRequest(
  lines: () => AsyncIterable<string>,
  number: number,
): Promise<Record<string, unknown> | undefined> {
  const fields = await partIdsOf(lines(), number);
  if (!fields) return undefined;
  const wanted = new Set(fields.flatMap(([, ids]) => ids));
  const parts = new Map<unknown, unknown>();
  for await (const text of lines()) {
    const line = parseJson(text);
    if (at(line, 'type') === 'part' && wanted.has(at(line, 'id'))) parts.set(at(line, 'id'), at(line, 'value'));
    if (parts.size === wanted.size) break;
  }
  return bodyOf(fields, parts);
}

export function bodyOf(fields: [string, unknown][], parts: ReadonlyMap<unknown, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    fields.map(([name, ids]) => [name, Array.isArray(ids) ? ids.map((id) => parts.get(id)) : parts.get(ids)]),
  );
}

async function partIdsOf(lines: AsyncIterable<string>, number: number): Promise<[string, unknown][] | undefined> {
  const lists = new RecordedLists();
  let calls = 0;
  for await (const text of lines) {
    const line = parseJson(text);
    if (at(line, 'type') !== 'call') continue;
    const fields = lists.partIdsOf(line);
    if (++calls === number) return fields;
  }
  return undefined;
}

/** Follows the lists of a recording's conversations, of which each call stores only what is new. */
export class RecordedLists {
  private readonly lists = new Map<string, unknown[]>();

  /** Each field of the next call's request, with the id of its part or the list of them. */
  partIdsOf(call: unknown): [string, unknown][] {
    const request = at(call, 'request');
    return Object.entries(isFields(request) ? request : {}).map(([name, stored]) => {
      if (!isFields(stored)) return [name, stored];
      const key = `${countAt(call, 'conversation')} ${name}`;
      const list = [...(this.lists.get(key) ?? []).slice(0, countAt(stored, 'keep')), ...listAt(stored, 'add')];
      this.lists.set(key, list);
      return [name, list];
    });
  }
}
