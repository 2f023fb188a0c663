import { randomBytes } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';

const KEY_HEADERS = ['authorization', 'x-api-key', 'x-goog-api-key', 'api-key'];
/** A harness may act on the kind of key: Pi changes its tools for a subscription's `sk-ant-oat`. */
const KIND = /^sk-(ant-[a-z]+\d*-)?/;
/** A shorter key, such as a local server's `x`, would be found all over unrelated text. */
const SHORTEST_KEY = 6;

/** Real keys, and the placeholders that one gateway accepts for them. */
export class Keys {
  private readonly real = new Map<string, string>();

  placeholderFor(key: string): string {
    const known = [...this.real].find(([, real]) => real === key)?.[0];
    const placeholder = known ?? `${KIND.exec(key)?.[0] ?? ''}bench-placeholder-${randomBytes(16).toString('hex')}`;
    this.real.set(placeholder, key);
    return placeholder;
  }

  /** The headers with the real key. Undefined when a placeholder was given out, and the request has none. */
  authorize(headers: IncomingHttpHeaders): IncomingHttpHeaders | undefined {
    const swapped = KEY_HEADERS.flatMap((name) => {
      const [, scheme = '', placeholder = ''] = /^(Bearer )?(.*)$/i.exec(String(headers[name])) ?? [];
      const key = this.real.get(placeholder);
      return key === undefined ? [] : [[name, scheme + key]];
    });
    return swapped.length > 0 || this.real.size === 0 ? { ...headers, ...Object.fromEntries(swapped) } : undefined;
  }

  /** Takes the real keys out of a provider's words, since an error may quote the key that it rejects. */
  hide(text: string): string {
    const secret = [...this.real].filter(([, key]) => key.length >= SHORTEST_KEY);
    return secret.reduce((rest, [placeholder, key]) => rest.replaceAll(key, placeholder), text);
  }
}
