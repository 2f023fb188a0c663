import { composePrompt } from '../../plan/prompt/compose.js';
import { sha256 } from '../../system/text/digest.js';
import { placeholderValues } from '../context/placeholders.js';
import type { Trial } from '../context/trial.js';

/** What the agent is sent, and the SHA-256 of its parts. A part that it lacks is null. */
export interface LayeredPrompt {
  text: string;
  /** Taken before a trial's own values are filled in, so that trials can be compared by them. */
  layers: { base: string | null; profile: string | null; task: string };
  bundle: string | null;
}

export function layerPrompt(trial: Trial): LayeredPrompt {
  const { instructions, prompt, bundle } = trial.task;
  return {
    text: trial.sandbox.inside(composePrompt(trial.task, placeholderValues(trial))),
    layers: {
      base: instructions ? sha256(instructions.base) : null,
      profile: instructions ? sha256(instructions.fragment) : null,
      task: sha256(prompt),
    },
    bundle: bundle?.sha256 ?? null,
  };
}
