import { MAX_ANSWER_BYTES } from '../../system/text/bounds.js';
import { preview } from '../../system/text/digest.js';

const MAX_KEPT_LENGTH = 32 * MAX_ANSWER_BYTES;

/** Gives JSON data as it was before it was redacted. */
export type Reveal = <Data>(data: Data) => Data;

/** A copy of JSON data with each string changed. */
export function mapStrings<Data>(data: Data, change: (text: string) => string): Data {
  return JSON.parse(JSON.stringify(data), (_key, value) => (typeof value === 'string' ? change(value) : value));
}

/**
 * Keeps the unredacted form of each text that redaction changed, for the graders. It stays in memory, and is empty for
 * a trial in which no secret appears.
 */
export class Originals {
  private readonly texts = new Map<string, string>();
  private length = 0;

  /** Takes the same data before and after redaction. */
  keep(raw: unknown, redacted: unknown): void {
    if (raw === redacted) return;
    if (typeof raw === 'string' && typeof redacted === 'string') {
      if (this.length > MAX_KEPT_LENGTH) return;
      this.length += raw.length + redacted.length;
      this.texts.set(redacted, raw).set(preview(redacted), redacted === preview(redacted) ? raw : preview(raw));
    } else if (raw && redacted && typeof raw === 'object' && typeof redacted === 'object') {
      const others = Object.values(redacted);
      for (const [index, value] of Object.values(raw).entries()) this.keep(value, others[index]);
    }
  }

  readonly reveal: Reveal = (data) =>
    this.texts.size === 0 ? data : mapStrings(data, (text) => this.texts.get(text) ?? text);
}
