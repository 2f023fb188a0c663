import type { Project, ResolvedTask, Withholding } from '@bench/core/plan';
import type { Fingerprint } from '@bench/core/records';
import { z } from '@bench/core/spi';
import { BenchError, sha256 } from '@bench/core/system';
import type { RepositoryState } from '@bench/core/trial';

/** Raise it for any change to `TaskPayload`, `Layout` or `ResolvedTask` that an older worker would misread. */
export const PAYLOAD_FORMAT = 4;

/** One task under one arm, as it is sent to workers. Plain data. */
export interface PackedTask {
  /** The SHA-256 of `content`. */
  id: string;
  /** Each harness that a trial may start: the task's, then those of its hops. */
  harnesses: string[];
  blobs: string[];
  /** A `TaskPayload`, as JSON. */
  content: string;
}

/** What a worker needs to run a task, apart from its files. All paths are the coordinator's. */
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
  /** The id of the run whose replies are played. */
  replayOf?: string;
  ci: boolean;
}

export interface Origin {
  projectDir: string;
  home: string;
}

/** The part of the coordinator's file system that a task needs. Tasks that need the same files share a layout. */
export interface Layout {
  /** Files and folders, none inside another. */
  parts: { path: string; blob: string }[];
  /** The blob that holds a copy of the repository of `workspace.git`. */
  repository?: string;
  /** In a replay: the recordings of the task's trials under this arm, and their place within the stored run. */
  recordings?: { path: string; blob: string };
  /**
   * Symbolic links, which no archive holds: the worker creates them last. `travels` marks an absolute target that is
   * among the sent files, and is therefore mapped to the worker's copy.
   */
  links: { path: string; target: string; travels: boolean }[];
  /** The paths among these that the plan's tasks hide from agents. */
  withheld: [path: string, why: Withholding][];
}

const packedTaskSchema = z.object({ id: z.string(), content: z.string() });

/** Checks the hash, which shows that the content is undamaged, and the format, which must be this version's. */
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
