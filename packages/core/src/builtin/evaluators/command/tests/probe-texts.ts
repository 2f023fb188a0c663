import { createRequire } from 'node:module';

/** The files of `packages/core/probes` as the build leaves them, by name. */
export function probeTexts(): Record<string, string> {
  return createRequire(import.meta.url)('#probes');
}
