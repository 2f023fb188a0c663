import { DUMMY_KEY } from '../../host/keys.js';
import type { ModelEndpoint } from '../../spec/spi/harness.js';
import type { ScriptedModel } from '../../spec/spi/mock.js';
import { fillPlaceholders } from '../context/placeholders.js';
import type { Trial } from '../context/trial.js';
import { mapStrings } from '../events/originals.js';

interface OpenEndpoint {
  endpoint?: ModelEndpoint;
  close?(): Promise<void>;
}

/** Where this trial's model requests go: to a scripted model of its own, to the task's gateway, or to the provider. */
export async function openEndpoint(
  trial: Trial,
  mockLlm: ScriptedModel | undefined,
  folders: { workspace: string; skillsDir?: string },
): Promise<OpenEndpoint> {
  const { env, task } = trial;
  const { mock } = trial.harness;
  const configured = task.agent.endpoint;
  const headers = costTagHeaders(configured?.cost_tags ?? {});
  if (mockLlm && mock) {
    const server = await mockLlm.serve({
      // A real model learns paths and addresses from its prompt; a script has placeholders for them.
      steps: mapStrings(task.mock ?? [], (text) => fillPlaceholders(trial, text)),
      wire: mock.wire,
      call: (step) => mock.call(step, folders),
    });
    return { endpoint: { url: server.url, apiKey: DUMMY_KEY, headers, scripted: true }, close: () => server.close() };
  }
  if (!configured) return {};
  const apiKey = (configured.api_key_env && env[configured.api_key_env]) || DUMMY_KEY;
  return { endpoint: { url: configured.url, apiKey, headers, scripted: false } };
}

/** Percent-encoded, so that no tag can end the header or mean something to a harness's configuration. */
function costTagHeaders(tags: Record<string, string>): Record<string, string> {
  const encoded = new URLSearchParams(tags).toString();
  return encoded ? { 'x-bench-cost-tags': encoded } : {};
}
