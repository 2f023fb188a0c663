// Probes of what reaches the model: the prompt, instructions and skills, and nothing from the host.
import { MARK } from '../trials/fixture.js';
import { AWKWARD_PROMPT, LOAD_SKILL, noSettings, SYSTEM_PROMPT, unrestricted } from '../trials/scenarios.js';
import { assert, finished, lastRequest, mentions, type Probe } from './probe.js';

export const prompt: Probe = {
  claim: 'reaches the model byte for byte',
  async prove(runner) {
    const request = lastRequest(await runner.once(noSettings));
    const copies = request.userTexts.flatMap((text) => text.split(AWKWARD_PROMPT).slice(1)).length;
    assert(copies > 0, 'a 150 KB prompt that starts with a slash and ends in white space did not arrive as written');
    assert(copies === 1, `the prompt arrived ${copies} times`);
    assert(!mentions([request], MARK.notes), 'a file that the prompt names with @ was pasted in');
  },
};

export const instructions: Probe = {
  claim: "the workspace's AGENTS.md reaches the model",
  async prove(runner) {
    const request = lastRequest(await runner.once(unrestricted));
    assert(mentions([request], MARK.instructions), "the workspace's AGENTS.md did not reach the model");
  },
};

export const isolation: Probe = {
  claim: "the host's HOME and variables and the workspace's parents are unseen",
  async prove(runner) {
    const { requests } = finished(await runner.once(unrestricted));
    assert(!mentions(requests, MARK.home), "a file in the host's HOME reached the model");
    assert(!mentions(requests, MARK.variable), "a variable of the host's reached the model");
    assert(!mentions(requests, MARK.parent), 'a file above the workspace reached the model');
  },
};

export const systemPrompt: Probe = {
  claim: 'arrives as system text, and never in the user turn',
  async prove(runner) {
    const { system, userTexts } = lastRequest(await runner.once(unrestricted));
    assert(!userTexts.some((text) => text.includes(SYSTEM_PROMPT)), 'the system prompt rode the user turn');
    assert(system.includes(SYSTEM_PROMPT), 'the system prompt did not reach the model as written');
  },
};

export const systemPromptMode: Probe = {
  claim: "the harness's own system prompt stays or goes, as declared",
  async prove(runner) {
    const { system } = lastRequest(await runner.once(unrestricted));
    const own = lastRequest(await runner.once(noSettings)).system.split('\n');
    // Paths differ between trials, and a replaced prompt may keep a header, so `append` means that over half stayed.
    const size = own.join('').length;
    const kept = own.filter((line) => system.includes(line)).join('').length;
    const mode = kept * 2 > size ? 'append' : 'replace';
    assert(
      size === 0 || mode === runner.subject.contract.system_prompt_mode,
      `${kept} of the ${size} characters of the harness's own system prompt stayed, so the mode is ${mode}`,
    );
  },
};

export const skills: Probe = {
  claim: 'a skill is offered, and loads',
  async prove(runner) {
    const { requests } = finished(await runner.once(unrestricted));
    const opening = requests.filter(({ replyCount, subagent }) => replyCount === 0 && !subagent);
    assert(mentions(opening, MARK.skillDescription), "the skill's description was not offered to the model");
    if (runner.nativeCall(LOAD_SKILL)) {
      assert(mentions(requests, MARK.skillBody), "the skill's text did not reach the model that asked for it");
    }
  },
};
