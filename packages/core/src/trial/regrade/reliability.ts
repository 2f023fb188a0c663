import type { ResolvedEvaluation } from '../../plan/settings/resolved.js';
import type { Evaluation, TrialResult } from '../../spec/stored/result.js';
import type { Gap } from '../../stages/workspace/gaps.js';

/** These evaluators read the stored answer, events or patch, and nothing of the workspace. */
const READ_EVIDENCE = ['answer_contains', 'tool_called', 'skill_used', 'llm_judge'];
/** These also read the text of files. Any other evaluator, such as a command or a plugin's, may look at anything. */
const READ_FILES = ['file_contains', 'files_unchanged', 'json_check', 'syntax_check', 'trace_validator'];

interface Regrade {
  stored: TrialResult;
  gaps: readonly Gap[];
  /** Whether the evaluators, their files and their settings are those that gave the stored verdict. */
  sameGrading: boolean;
  /** Whether the present value of a secret was put back into the answer. No record says that it is the same value. */
  secretInAnswer: boolean;
}

/**
 * Why the new evaluations are unreliable; undefined when they are not. An evaluator that may have noticed a gap in the
 * rebuilt workspace is trusted only when it confirms its earlier verdict.
 * @param entries the task's evaluators, in the order of `evaluations`
 */
export function whyUnreliable(
  entries: readonly ResolvedEvaluation[],
  evaluations: readonly Evaluation[],
  { stored, gaps, sameGrading, secretInAnswer }: Regrade,
): string | undefined {
  const unpaired = [...stored.evaluations];
  for (const [index, entry] of entries.entries()) {
    const at = unpaired.findIndex(({ name }) => name === entry.name);
    const [before, now] = [at < 0 ? undefined : unpaired.splice(at, 1)[0], evaluations[index]];
    if (!now || confirms(now, before, stored, sameGrading)) continue;
    const says = `${entry.name} ${now.passed ? 'passes' : 'fails'} now`;
    const gap = gaps.find(({ inFiles }) => mayLookAnywhere(entry) || (inFiles && READ_FILES.includes(entry.name)));
    if (gap) return `${gap.reason}, which may be why ${says}`;
    if (!before?.passed) continue;
    if (secretInAnswer) return `the answer held a secret whose value may have changed, which may be why ${says}`;
    // Files that the agent left outside its workspace are not recorded, and an unchanged evaluator may need them.
    if (sameGrading && mayLookAnywhere(entry)) {
      return `${says}, though the task's evaluation is unchanged: it may need what the agent left outside the workspace`;
    }
  }
  return undefined;
}

/** A changed evaluator that fails again confirms nothing, since it might pass on the agent's complete workspace. */
function confirms(now: Evaluation, before: Evaluation | undefined, stored: TrialResult, sameGrading: boolean): boolean {
  if (now.passed) return before ? before.passed : stored.outcome === 'passed';
  return sameGrading && before?.passed === false && before.score === now.score;
}

function mayLookAnywhere({ name, params }: ResolvedEvaluation): boolean {
  if (READ_EVIDENCE.includes(name)) return false;
  return !READ_FILES.includes(name) || /\.git\//.test(JSON.stringify(params));
}
