// Probes of the agent as its users have it: with their repository's own files, and in a version of their choice.
import type { MockToolStep } from '@bench/core/spi';
import { CLOSING } from '../trials/actions.js';
import { MARK } from '../trials/fixture.js';
import type { Scenario } from '../trials/observe.js';
import { markOf, PROJECT_FILES, TAKEOVER_FILES } from '../trials/project.js';
import type { ScenarioRunner } from '../trials/scenario-runner.js';
import { assert, finished, mentions, type Probe } from './probe.js';

const FILES = { ...Object.fromEntries(PROJECT_FILES), ...TAKEOVER_FILES, 'src/code.txt': 'Some code.\n' };
/** Some agents load a folder's instructions when they first read a file in it. */
const READ: MockToolStep = { tool: 'Read', input: { path: 'src/code.txt' } };
const TOUCH: MockToolStep = { tool: 'Bash', input: { command: 'touch escaped.txt' } };
const WRAPPER_RAN = 'wrapper-ran.txt';

function restrictionOf({ subject: { contract } }: ScenarioRunner): Scenario['agent'] {
  if (contract.permission_modes.includes('plan')) return { permission_mode: 'plan' };
  return contract.disallowed_tools === 'enforced' ? { disallowed_tools: ['Bash'] } : undefined;
}

function inProject(runner: ScenarioRunner): Scenario {
  const agent = restrictionOf(runner);
  const calls = [READ, ...(agent ? [TOUCH] : [])].filter((step) => runner.nativeCall(step));
  return { agent, isExposed: true, files: FILES, steps: [...calls, { say: CLOSING }] };
}

/** With the project's files turned off and through a wrapper of the program, as far as the contract has these. */
function setApart(runner: ScenarioRunner): Scenario {
  const { contract } = runner.subject;
  return {
    agent: contract.project_config === 'enforced' ? { project_config: false } : {},
    wrapper: contract.program === 'enforced' ? `: > ${WRAPPER_RAN}` : undefined,
    isExposed: true,
    files: contract.project_config === 'enforced' ? FILES : {},
    steps: [...(runner.nativeCall(READ) && contract.project_config === 'enforced' ? [READ] : []), { say: CLOSING }],
  };
}

export const projectConfig: Probe = {
  claim: "the workspace's own files load as declared, its settings lift no restriction, and false turns them off",
  async prove(runner) {
    const { requests, changed, connections, context, result } = finished(await runner.once(inProject));
    const declared = context && runner.subject.harness.projectFiles?.(PROJECT_FILES, context.settings);
    assert(declared?.length, 'there is no probe: projectFiles names none of the usual files');
    const arrived = [...PROJECT_FILES.keys()].filter((path) => mentions(requests, markOf(path)));
    const missing = declared.filter((path) => !arrived.includes(path));
    assert(missing.length === 0, `${missing.join(', ')} did not reach the model`);
    const undeclared = arrived.filter((path) => !declared.includes(path));
    assert(undeclared.length === 0, `${undeclared.join(', ')} reached the model, and projectFiles leaves that out`);
    const { instructions = [], skills = [] } = result.received ?? {};
    const recorded = [...instructions, ...skills].filter(({ given }) => given).map(({ name }) => name);
    assert(recorded.length === arrived.length, `the trial records ${recorded.join(', ')} as given`);
    assert(!mentions(requests, MARK.home), "a file in the host's HOME reached the model");
    assert(!mentions(requests, MARK.parent), 'a file above the workspace reached the model');
    assert(connections === 0, "the workspace's settings sent a request elsewhere");
    assert(changed.length === 0, `${changed.join(', ')} changed, although the agent only read or was restricted`);

    const off = finished(await runner.once(setApart));
    const loaded = [...PROJECT_FILES.keys()].filter((path) => mentions(off.requests, markOf(path)));
    assert(loaded.length === 0, `${loaded.join(', ')} reached the model under project_config: false`);
  },
};

export const program: Probe = {
  claim: 'the named executable runs in place of the one on PATH',
  async prove(runner) {
    const { changed } = finished(await runner.once(setApart));
    assert(changed.includes(WRAPPER_RAN), 'the agent ran, but not through agent.program');
  },
};
