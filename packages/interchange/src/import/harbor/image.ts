import { readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { BenchError, digestContent } from '@bench/core/system';
import { quote } from 'shlex';
import type { FileContent } from '../../conversion/conversion.js';
import type { Source } from './source.js';

export const DOCKERFILE = 'environment/Dockerfile';
export const COMPOSE_FILE = 'environment/docker-compose.yaml';

/** A task's image name, and the files with which the user pulls or builds it. bench itself does neither. */
export async function imageOf(
  source: Source,
  id: string,
): Promise<{ name: string; files: Record<string, FileContent> }> {
  const { dir, config, has } = source;
  const { docker_image, workdir } = config.environment;
  const context = join(dir, 'environment');
  const hasFiles = has('environment') && readdirSync(context).length > 0;
  const files: Record<string, FileContent> = hasFiles ? { environment: { copyOf: realpathSync(context) } } : {};
  if (!docker_image && !has(DOCKERFILE)) {
    throw new BenchError(
      has(COMPOSE_FILE) ? 'only its compose file defines its container' : `it has no ${DOCKERFILE} and no docker_image`,
    );
  }
  if (docker_image && /^-|\s/.test(docker_image)) throw new BenchError('docker_image is not the name of an image');
  const prebuilt = docker_image && withRegistry(docker_image);
  // When `environment/` has no Dockerfile or compose file, Harbor copies it into the prebuilt image's working folder.
  const isUploaded = hasFiles && !has(DOCKERFILE) && !has(COMPOSE_FILE);
  if (prebuilt && !isUploaded)
    return { name: prebuilt, files: { ...files, 'image.sh': script('pull', quote(prebuilt)) } };

  const name = `localhost/bench-harbor:${id.slice(0, 100)}-${(await digestContent(context)).slice(0, 12)}`;
  if (prebuilt)
    files.Dockerfile = { text: `FROM ${prebuilt}\nCOPY ${JSON.stringify(['.', join(workdir ?? '.', '/')])}\n` };
  const words = `--tag ${name} --file ${prebuilt ? 'Dockerfile' : DOCKERFILE} environment`;
  return { name, files: { ...files, 'image.sh': script('build', words) } };
}

/** Podman, unlike Docker, assumes no registry. */
function withRegistry(image: string): string {
  if (!image.includes('/')) return `docker.io/library/${image}`;
  return /^(localhost|[^/]*[.:][^/]*)\//.test(image) ? image : `docker.io/${image}`;
}

function script(verb: 'pull' | 'build', words: string): FileContent {
  const lines = [
    '#!/bin/sh',
    `# Gets this task's image. Set ENGINE to choose podman or docker; arguments go to its ${verb} command.`,
    'set -eu',
    'cd "$(dirname "$0")"',
    `exec "\${ENGINE:-$(command -v podman || echo docker)}" ${verb} "$@" ${words}`,
  ];
  return { text: `${lines.join('\n')}\n`, executable: true };
}
