import { createHash } from 'node:crypto';

export function sha256(data: string | Buffer): string {
  return createHash('sha256').update(data).digest('hex');
}

/** The start of a text, never cut inside a character. */
export function preview(text: string, length = 500): string {
  return text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '');
}
