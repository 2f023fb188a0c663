import { DUMMY_KEY } from '../host/keys.js';
import type { MockStep } from '../schema/mock.js';
import type { ModelEndpoint } from '../spi/harness.js';
import { fillPlaceholders } from '../trial/placeholders.js';
import type { Trial } from '../trial/trial.js';

interface OpenEndpoint {
  endpoint?: ModelEndpoint;
  close?(): Promise<void>;
}

/** Where this trial's model requests go: to a scripted model of its own, to the task's gateway, or to the provider. */
export async function openEndpoint(
  trial: Trial,
  folders: { workspace: string; skillsDir?: string },
): Promise<OpenEndpoint> {
  const { host, task } = trial;
  const { mock } = trial.harness;
  const configured = task.agent.endpoint;
  const headers = costTagHeaders(configured?.cost_tags ?? {});
  if (host.mockLlm && mock) {
    const server = await host.mockLlm.serve({
      steps: scriptOf(trial),
      wire: mock.wire,
      call: (step) => mock.call(step, folders),
    });
    return { endpoint: { url: server.url, apiKey: DUMMY_KEY, headers, scripted: true }, close: () => server.close() };
  }
  if (!configured) return {};
  const apiKey = (configured.api_key_env && host.env[configured.api_key_env]) || DUMMY_KEY;
  return { endpoint: { url: configured.url, apiKey, headers, scripted: false } };
}

/** A real model learns paths and addresses from its prompt; a script has placeholders for them. */
function scriptOf(trial: Trial): MockStep[] {
  return JSON.parse(JSON.stringify(trial.task.mock ?? []), (_, value) =>
    typeof value === 'string' ? fillPlaceholders(trial, value) : value,
  );
}

/** Percent-encoded, so that no tag can end the header or mean something to a harness's configuration. */
function costTagHeaders(tags: Record<string, string>): Record<string, string> {
  const encoded = new URLSearchParams(tags).toString();
  return encoded ? { 'x-bench-cost-tags': encoded } : {};
}
