import { posix } from 'node:path';
import { Copy, DockerfileParser, type Instruction, JSONInstruction } from 'dockerfile-ast';
import { withRegistry } from '../image-name.js';

export const DOCKERFILE = 'environment/Dockerfile';

/** A `COPY` or an `ADD`. */
export interface CopyStep {
  /** Globs in the build's folder. None for a copy from another image. */
  sources: string[];
  target: string;
}

/** What a Dockerfile says about its image. */
export interface DockerfileFacts {
  user?: string;
  hasEntryPoint: boolean;
  copies: CopyStep[];
}

/** Reads the last stage, which is the image. */
export function factsOf(dockerfile: string): DockerfileFacts {
  const all = DockerfileParser.parse(dockerfile).getInstructions();
  const stage = all.slice(all.findLastIndex((step) => step.getKeyword() === 'FROM') + 1);
  const last = (keyword: string): string | undefined =>
    stage.findLast((step) => step.getKeyword() === keyword)?.getArgumentsContent() ?? undefined;
  return {
    user: last('USER'),
    hasEntryPoint: !/^\[\s*\]$/.test(last('ENTRYPOINT') ?? '[]'),
    copies: stage.filter((step) => ['COPY', 'ADD'].includes(step.getKeyword())).map(copyStepOf),
  };
}

function copyStepOf(step: Instruction): CopyStep {
  const quoted = step instanceof JSONInstruction ? step.getJSONStrings().map((path) => path.getJSONValue()) : [];
  const paths = quoted.length > 0 ? quoted : step.getExpandedArguments().map((path) => path.getValue());
  const sources = step instanceof Copy && step.getFromFlag() ? [] : paths.slice(0, -1);
  // No source leaves the build's folder: Docker takes it for the root.
  return {
    sources: sources.map((path) => posix.relative('/', posix.resolve('/', path)) || '.'),
    target: paths.at(-1) ?? '',
  };
}

/** The Dockerfile with a registry in the name of each base image, so that Podman builds it as Docker does. */
export function withRegistries(dockerfile: string): string {
  const lines = dockerfile.split('\n');
  const stages = new Set(['scratch']);
  for (const from of DockerfileParser.parse(dockerfile).getFROMs()) {
    const [image, start] = [from.getImage(), from.getImageRange()?.start];
    if (image && start && !stages.has(image.toLowerCase()) && !/^[^:]*\$/.test(image)) {
      const line = lines[start.line] ?? '';
      const registry = withRegistry(image).slice(0, -image.length);
      lines[start.line] = line.slice(0, start.character) + registry + line.slice(start.character);
    }
    stages.add(from.getBuildStage()?.toLowerCase() ?? '');
  }
  return lines.join('\n');
}
