import { readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { BenchError } from '@bench/core/system';
import type { FileContent } from '../../conversion/conversion.js';
import { withRegistry } from '../image-name.js';
import { DOCKERFILE, withRegistries } from './dockerfile.js';
import type { Source } from './source.js';

export const COMPOSE_FILE = 'environment/docker-compose.yaml';

interface TaskImage {
  sandbox: { container: string } | { build: string };
  files: Record<string, FileContent>;
}

const FIRST_STEP = '.first-step';

/** How bench gets a task's image. What Harbor does before the first step is done at the end of its build. */
export function imageOf(source: Source): TaskImage {
  const { dir, config, has } = source;
  const image = baseImageOf(source);
  const workdir = `steps/${config.steps[0]?.name}/workdir`;
  if (!has(workdir)) return image;
  const dockerfile = image.files[DOCKERFILE];
  const lines = [
    'container' in image.sandbox
      ? `FROM ${image.sandbox.container}`
      : dockerfile && 'text' in dockerfile && dockerfile.text,
    config.environment.workdir && `WORKDIR ${config.environment.workdir}`,
    `COPY ${FIRST_STEP} ./`,
    has(`${workdir}/setup.sh`) && 'RUN ["bash", "setup.sh"]',
  ];
  const files = {
    ...image.files,
    [`environment/${FIRST_STEP}`]: { copyOf: realpathSync(join(dir, workdir)) },
    [DOCKERFILE]: { text: `${lines.filter(Boolean).join('\n')}\n` },
  };
  return { sandbox: { build: 'environment' }, files };
}

/** As in Harbor, a prebuilt image comes before the Dockerfile. */
function baseImageOf({ dir, config, has, read }: Source): TaskImage {
  const { docker_image, workdir } = config.environment;
  if (!docker_image && !has(DOCKERFILE)) {
    throw new BenchError(
      has(COMPOSE_FILE) ? 'only its compose file defines its container' : `it has no ${DOCKERFILE} and no docker_image`,
    );
  }
  if (docker_image && /^-|\s/.test(docker_image)) throw new BenchError('docker_image is not the name of an image');
  const prebuilt = docker_image && withRegistry(docker_image);
  const names = has('environment') ? readdirSync(join(dir, 'environment')) : [];
  if (prebuilt && names.length === 0) return { sandbox: { container: prebuilt }, files: {} };

  const environment = { copyOf: realpathSync(join(dir, 'environment')) };
  // When `environment/` has no Dockerfile or compose file, Harbor copies it into the prebuilt image's working folder.
  if (!has(DOCKERFILE) && !has(COMPOSE_FILE)) {
    const text = `FROM ${prebuilt}\nCOPY ${JSON.stringify(['files', join(workdir ?? '.', '/')])}\n`;
    return { sandbox: { build: 'environment' }, files: { 'environment/files': environment, [DOCKERFILE]: { text } } };
  }
  return {
    sandbox: prebuilt ? { container: prebuilt } : { build: 'environment' },
    files: { environment, ...(has(DOCKERFILE) && { [DOCKERFILE]: { text: withRegistries(read(DOCKERFILE)) } }) },
  };
}
