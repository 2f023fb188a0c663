/** What could not be carried over as it was. */
export interface Note {
  message: string;
  /** It bears on the verdict: the converted task may pass or fail where the original would not. */
  grading: boolean;
}

export type FileContent = (({ text: string } | { bytes: Uint8Array }) & { executable?: boolean }) | { copyOf: string };

/** One task, experiment or trajectory, in its new format. */
export interface Converted {
  /** Its file or folder under the output folder. Nothing else writes there. */
  path: string;
  /** What it was made from, for a person. */
  source: string;
  /** By path under the output folder, each at or under `path`. A copy may be of a folder. */
  files: Record<string, FileContent>;
  notes: Note[];
}

/** One that cannot be converted at all. */
export interface Skipped {
  source: string;
  reason: string;
}

export interface Conversion {
  converted: Converted[];
  skipped: Skipped[];
  /** What to do before the output can be used. */
  next?: string[];
}
