import { z } from '@bench/core/spi';
import type { Draft } from './draft.js';

export const dockerSchema = z.strictObject({ network: z.enum(['bridge', 'none']).optional() }).nullish();

interface Sandbox {
  driver?: string | null;
  docker?: z.output<typeof dockerSchema>;
}

/**
 * coder-eval leaves the network open, unless `docker.network` is none. That is taken as meant where no driver is named
 * too, since another file or a flag may choose Docker.
 */
export function networkOf({ driver, docker }: Sandbox, at: string, draft: Draft): 'open' | 'closed' {
  if (docker?.network !== 'none' || driver === 'tempdir') return 'open';
  if (!driver) draft.differs(`${at}.docker.network: the network is closed, as it was only with the docker driver`);
  return 'closed';
}
