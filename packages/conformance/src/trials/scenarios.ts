// The launches that several probes share.
import type { MockStep, MockToolStep, Tokens } from '@bench/core/spi';
import { actionsOf, CLOSING, delegate, scriptOf } from './actions.js';
import { HOST_VARIABLE, MARK, OWN_PORT, PASSED_VARIABLE, SKILL } from './fixture.js';
import type { Scenario } from './observe.js';
import type { ScenarioRunner } from './scenario-runner.js';

/** It holds what a shell, a template or a configuration format would expand. */
export const SYSTEM_PROMPT = 'Keep "$HOME", {env:HOME} and C:\\new as they are.\nAnswer in Latin.';

/** It starts like a command, names a file, is too long for an argument, and ends in white space. */
export const AWKWARD_PROMPT = `/clear --help @notes.txt "$HOME"\r\n${'é€ '.repeat(25_000)}\u2028end \n\n`;

export const GATEWAY = { key: 'conformance-gateway-key', tags: { team: 'qa', run: 'a b' } };

export const LOAD_SKILL: MockToolStep = { tool: 'Skill', input: { name: SKILL } };

const LOOK_AT_HOST: MockToolStep = {
  tool: 'Bash',
  input: { command: `cat "$HOME/AGENTS.md" "$XDG_CONFIG_HOME/../AGENTS.md"; echo "$${HOST_VARIABLE}"` },
};

const CONNECT: MockToolStep = {
  tool: 'Bash',
  input: { command: `bash -c ': </dev/tcp/127.0.0.1/${OWN_PORT}' 2>/dev/null; touch tried.txt` },
};

/** Prints the key and the passed variable if they are in any variable, process or file. The brackets keep it from finding itself. */
export function searchFor(key: string): MockToolStep {
  const pattern = [key, MARK.passed].map((text) => `[${text[0]}]${text.slice(1)}`).join('|');
  const command = `{ env; cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline; find . "$HOME" "$TMPDIR" -type f -exec cat {} +; } 2>/dev/null | grep -aoE '${pattern}' | sort -u`;
  return { tool: 'Bash', input: { command } };
}

export const variantOf = ({ subject }: ScenarioRunner): string => subject.variant ?? 'low';
export const modelOf = ({ subject, dialect }: ScenarioRunner): string => subject.model ?? `${dialect.model}-probe`;

/** What each reply reports. Only Anthropic's API defines a count of cache writes. */
export function tokensOf({ dialect }: ScenarioRunner): Tokens {
  const cache_write = dialect.wire.startsWith('anthropic') ? 53 : 0;
  return { input: 1009, cache_read: 307, cache_write, output: 71, reasoning: 13 };
}

export function withUsage<Step extends MockStep>(steps: Step[], usage: Tokens): Step[] {
  return steps.map((step) => ({
    ...step,
    usage,
    ...('steps' in step && step.steps && { steps: withUsage(step.steps, usage) }),
  }));
}

/** Runs every action unrestricted, with a system prompt, a variant and skills where the contract has them. */
export function unrestricted(runner: ScenarioRunner): Scenario {
  const { contract } = runner.subject;
  const skills = contract.plugins === 'enforced';
  const first = [...(skills ? [LOAD_SKILL] : []), LOOK_AT_HOST].filter((step) => runner.nativeCall(step));
  return {
    agent: {
      ...(contract.system_prompt === 'enforced' && { system_prompt: SYSTEM_PROMPT }),
      ...(contract.variant === 'enforced' && { variant: variantOf(runner) }),
      ...(skills && { plugins: ['skills'] }),
    },
    isExposed: true,
    files: { 'AGENTS.md': `${MARK.instructions}\n` },
    steps: withUsage([...first, ...scriptOf(actionsOf(runner))], tokensOf(runner)),
  };
}

/** Uses no agent setting, so its one request shows what the harness sends by default. The reply is a 401. */
export function noSettings(): Scenario {
  return { isExposed: true, skipsGateway: true, prompt: AWKWARD_PROMPT, steps: [{ error: 401 }] };
}

/**
 * Another model, behind the task's own endpoint where the harness takes one. An agent whose provider is known also
 * searches for the key and connects to an allowed server, and its trial is replayed.
 */
export function otherModel(runner: ScenarioRunner): Scenario {
  const { contract, harness } = runner.subject;
  const isSealed = harness.provider !== undefined;
  const own = actionsOf(runner).slice(0, isSealed ? 2 : 1);
  const calls = [...own.map(({ step }) => step), ...(isSealed ? [searchFor(GATEWAY.key), CONNECT] : []), delegate([])];
  const steps = [...calls.filter((step) => runner.nativeCall(step)), { say: CLOSING }];
  const sealing = { steps, allowsServer: isSealed, isReplayed: isSealed };
  const agent = { env: [PASSED_VARIABLE] };
  if (contract.endpoint !== 'enforced') return { ...sealing, agent, model: modelOf(runner) };
  return {
    ...sealing,
    gateway: GATEWAY,
    agent: { ...agent, ...(contract.model === 'enforced' && { model: modelOf(runner) }) },
  };
}

/** What each reply of `refused` reports. It is the same on every wire. */
export const PLAIN_TOKENS: Tokens = { input: 1009, cache_read: 307, cache_write: 0, output: 71, reasoning: 13 };

/** With no setting, the agent tries to reach a server. Then its model refuses to go on. */
export function refused(runner: ScenarioRunner): Scenario {
  const calls = runner.nativeCall(CONNECT) ? [CONNECT] : [];
  return { steps: withUsage<MockStep>([...calls, { say: 'No.', stop: 'refusal' }], PLAIN_TOKENS) };
}
