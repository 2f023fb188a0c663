import type { Project, ResolvedTask, Withholding } from '@bench/core/plan';
import type { Fingerprint } from '@bench/core/records';
import { z } from '@bench/core/spi';
import { BenchError, sha256 } from '@bench/core/system';
import type { RepositoryState } from '@bench/core/trial';

/** Rises with any change to `Content`, `Layout` or `ResolvedTask` that an older worker would get wrong. */
export const PAYLOAD_FORMAT = 2;

/** One task under one arm, as it travels. Plain data. */
export interface PackedTask {
  /** The SHA-256 of `content`. */
  id: string;
  /** Each harness that a trial may start: the task's, then those of its hops. */
  harnesses: string[];
  blobs: string[];
  /** A `Content`, as JSON. */
  content: string;
}

/** Its paths are the coordinator's. */
export interface TaskPayload {
  format: number;
  task: ResolvedTask;
  /** The hash of the blob that holds the task's `Layout`. */
  layout: string;
  fingerprint: Fingerprint;
  repository: RepositoryState;
  origin: Origin;
  prices: Project['settings']['prices'];
  judge: Project['settings']['judge'];
  mock: boolean;
  ci: boolean;
}

export interface Origin {
  projectDir: string;
  home: string;
}

/** The part of the coordinator's file system that a task needs. Tasks that need the same have the same layout. */
export interface Layout {
  /** Files and folders, none inside another. */
  parts: { path: string; blob: string }[];
  /** The blob of the repository that stands in for `workspace.git`. */
  repository?: string;
  /** Made last, so that no archive holds a link. With `travels`, an absolute target is one of the parts' paths. */
  links: { path: string; target: string; travels: boolean }[];
  /** What the plan's tasks keep from agents, of all this. */
  withheld: [path: string, why: Withholding][];
}

const packedTaskSchema = z.object({ id: z.string(), content: z.string() });

/** The hash vouches that the content is what a coordinator wrote, and the format that this bench reads it alike. */
export function readPackedTask(packedTask: unknown): { id: string; content: TaskPayload } {
  const { data } = packedTaskSchema.safeParse(packedTask);
  if (!data || sha256(data.content) !== data.id) throw new BenchError('the task arrived damaged');
  const content: TaskPayload = JSON.parse(data.content);
  if (content.format !== PAYLOAD_FORMAT) {
    throw new BenchError(
      `the task was packed in format ${content.format}, and this worker reads ${PAYLOAD_FORMAT}: run the same version of bench on both`,
    );
  }
  return { id: data.id, content };
}
