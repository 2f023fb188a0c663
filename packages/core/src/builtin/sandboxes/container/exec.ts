import type { HostCommand } from '../../../spec/spi/sandbox.js';
import type { Engine } from './engine.js';

/** The messages of Podman, Docker, runc and the shell below for a command that did not start. No exit code shows it. */
export const NOT_STARTED =
  /^(bench-exec: |Error: .*(OCI|runc|crun|container)|Error response from daemon|OCI runtime exec failed|exec \S.*: (no such file or directory|exec format error|permission denied)$)/;

/**
 * Runs `words` in a container, with the caller's standard input.
 *
 * Under `--interactive`, Podman can drop the output of a command that exits before it has read its input, and says
 * nothing. So the input goes in as descriptor 3, which a remote Podman cannot take.
 */
export function execCommand(
  { name, path, env }: Engine,
  flags: string[],
  container: string,
  words: string[],
): Pick<HostCommand, 'command' | 'args'> {
  const isRemote = process.platform !== 'linux' || 'CONTAINER_HOST' in env || 'CONTAINER_CONNECTION' in env;
  if (name === 'docker' || isRemote) {
    return { command: path, args: ['exec', '--interactive', ...flags, container, ...words] };
  }
  return {
    command: '/bin/sh',
    args: [
      ...['-c', 'exec "$@" 3<&0 </dev/null', 'sh', path, 'exec', '--preserve-fds=1', ...flags, container],
      ...['/bin/sh', '-c', 'exec "$@" <&3 3<&-', 'bench-exec', ...words],
    ],
  };
}
