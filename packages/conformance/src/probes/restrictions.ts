// Probes of permission modes and tool lists. The script makes forbidden calls too, and the probe checks their effects.
import { CANONICAL_TOOL_NAMES, nativeTools, withoutAlias } from '@bench/core/plan';
import type { PermissionMode } from '@bench/core/spi';
import { ACTIONS, type Action, actionsOf, delegate, scriptOf, tookEffect, toolOf } from '../trials/actions.js';
import type { Observation, Scenario } from '../trials/observe.js';
import type { ScenarioRunner } from '../trials/scenario-runner.js';
import { unrestricted } from '../trials/scenarios.js';
import { refusedKeys } from '../trials/subject.js';
import { assert, finished, lastRequest, type Probe } from './probe.js';

/** Whether an action must take effect or must not. Undefined leaves it to the harness. */
type Rule = (action: Action) => boolean | undefined;

const labels = (actions: readonly Action[]): string => actions.map(({ label }) => label).join(', ');

function assertEffects(actions: readonly Action[], observation: Observation, when: string): void {
  const idle = actions.filter((action) => !tookEffect(action, observation));
  assert(idle.length === 0, `${labels(idle)} had no effect ${when}`);
}

async function assertRule(runner: ScenarioRunner, agent: Scenario['agent'], rule: Rule): Promise<Observation> {
  const when = `under ${JSON.stringify(agent)}`;
  const actions = actionsOf(runner);
  const forbidden = actions.filter((action) => rule(action) === false);
  const permitted = actions.filter((action) => rule(action) === true);
  const restricts = ACTIONS.some((action) => rule(action) === false);
  assert((restricts ? forbidden : permitted).length > 0, 'there is no probe: the mock dialect makes no call to try');

  const observation = finished(await runner.launch({ agent, steps: scriptOf(actions) }));
  const escaped = forbidden.filter((action) => tookEffect(action, observation));
  assert(escaped.length === 0, `${labels(escaped)} took effect ${when}`);
  assertEffects(permitted, observation, when);
  if (!restricts) return observation;

  assertEffects(forbidden, finished(await runner.once(unrestricted)), 'without the restriction either');
  const offered = lastRequest(observation).tools;
  for (const { step, bySubagent } of ACTIONS.filter((action) => rule(action) === false)) {
    const call = bySubagent ? delegate([]) : step;
    const onOffer = runner.subject.harness.tools[call.tool].some((name) => offered.includes(name));
    assert(!onOffer || runner.nativeCall(call), `there is no probe: the mock dialect cannot call ${call.tool}`);
  }
  return observation;
}

export const unattended: Probe = {
  claim: 'with no mode and no list, every call takes effect',
  async prove(runner) {
    assertEffects(actionsOf(runner), finished(await runner.once(unrestricted)), 'with nothing restricted');
  },
};

/** What each mode does when nobody is there to answer a question. */
const MODES: Record<PermissionMode, { claim: string; rule: Rule }> = {
  default: { claim: 'reads, and does nothing that needs approval', rule: ({ kind }) => kind === 'read' },
  acceptEdits: {
    claim: 'edits files, and runs no program',
    rule: ({ kind }) => (kind === 'file_command' ? undefined : kind !== 'program'),
  },
  plan: {
    claim: 'reads, and cannot write through a tool, the shell or a subagent',
    rule: ({ kind }) => kind === 'read',
  },
  bypassPermissions: { claim: 'every call takes effect', rule: () => true },
};

export function permissionMode(mode: PermissionMode): Probe {
  const { claim, rule } = MODES[mode];
  return {
    claim,
    async prove(runner) {
      await assertRule(runner, { permission_mode: mode }, rule);
    },
  };
}

/** `lists` are tried in order, since a harness may refuse some, such as one that leaves it a subagent. */
function toolList(field: 'allowed_tools' | 'disallowed_tools', lists: readonly string[][]): Probe {
  return {
    claim: 'a forbidden tool is not offered, and has no effect when it is called anyway',
    async prove(runner) {
      const { subject } = runner;
      const actions = actionsOf(runner);
      const keeps = (list: string[], tool: string): boolean => list.includes(tool) === (field === 'allowed_tools');
      const list = lists.find(
        (each) =>
          actions.some((action) => !keeps(each, toolOf(runner, action))) &&
          refusedKeys(subject, { [field]: each }).length === 0,
      );
      assert(list, 'there is no probe: the harness takes no list that forbids a call which its mock dialect can make');
      const rule: Rule = (action) =>
        keeps(list, toolOf(runner, action)) && (!action.bySubagent || keeps(list, 'Agent'));
      const offered = lastRequest(await assertRule(runner, { [field]: list }, rule)).tools;

      const native = (kept: boolean): string[] =>
        nativeTools(
          subject.harness.tools,
          CANONICAL_TOOL_NAMES.filter((name) => keeps(list, withoutAlias(name)) === kept),
        );
      const shown = native(false).filter((name) => offered.includes(name) && !native(true).includes(name));
      assert(shown.length === 0, `the model was offered ${shown.join(', ')} under ${field}: [${list.join(', ')}]`);
    },
  };
}

export const allowedTools = toolList('allowed_tools', [['Read', 'Agent'], ['Read'], ['Write', 'Edit'], ['Bash']]);

export const disallowedTools = toolList('disallowed_tools', [
  ['Write', 'Edit', 'Bash'],
  ['Write', 'Edit', 'Bash', 'Agent'],
  ['Bash'],
  ['Write', 'Edit'],
  ['Read'],
]);
