import { CLOSING } from '../trials/actions.js';
import { MARK } from '../trials/fixture.js';
import { tokensOf, withUsage } from '../trials/scenarios.js';
import { assert, finished, lastRequest, mentions, type Probe } from './probe.js';
import { assertTokens } from './reporting.js';

const PROMPT = 'Add a settings file.';
const QUESTION = 'TOML or YAML?';
/** Like the first prompt, it must not be taken for a command or have a file pasted in. */
const FOLLOW_UP = '/clear @notes.txt "$HOME"\nTOML, é€.';

export const followUps: Probe = {
  claim: 'a further message reaches the model as written, in the same session, and usage is counted once',
  async prove(runner) {
    const touch = { tool: 'Bash', input: { command: 'touch settings.toml' } } as const;
    const calls = runner.nativeCall(touch) ? [touch] : [];
    const steps = withUsage([{ say: QUESTION }, ...calls, { say: CLOSING }], tokensOf(runner));
    const observation = finished(await runner.launch({ prompt: PROMPT, followUps: [FOLLOW_UP], steps }));
    const request = lastRequest(observation);
    const copiesOf = (text: string): number => request.userTexts.flatMap((each) => each.split(text).slice(1)).length;
    assert(copiesOf(FOLLOW_UP) === 1, `the follow-up arrived as written ${copiesOf(FOLLOW_UP)} times`);
    assert(
      copiesOf(PROMPT) === 1 && mentions([request], QUESTION),
      'the follow-up came without the messages before it',
    );
    assert(!mentions([request], MARK.notes), 'a file that the follow-up names with @ was pasted in');
    assert(observation.changed.length === calls.length, 'a call after the follow-up had no effect');
    assert(!observation.result.answer.includes(QUESTION), 'the answer to the first message is part of the last');
    if (runner.subject.contract.reports_usage) assertTokens(runner, observation, steps.length);
  },
};
