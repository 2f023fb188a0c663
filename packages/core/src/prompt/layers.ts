import { sha256 } from '../records/digest.js';
import type { Trial } from '../trial/trial.js';

/** What the agent is sent, and the SHA-256 of its parts. A part that it lacks is null. */
export interface LayeredPrompt {
  text: string;
  layers: { base: string | null; profile: string | null; task: string };
  bundle: string | null;
}

export function layerPrompt({ task }: Trial): LayeredPrompt {
  return { text: task.prompt, layers: { base: null, profile: null, task: sha256(task.prompt) }, bundle: null };
}
