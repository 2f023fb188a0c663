import type { Redactor } from '../../records/secrets/redactor.js';

export function redactBytes(redactor: Redactor, bytes: Buffer): Buffer {
  const chunks: Buffer[] = [];
  const sink = redactor.stream((chunk) => chunks.push(chunk));
  sink.push(bytes);
  sink.end();
  return Buffer.concat(chunks);
}
