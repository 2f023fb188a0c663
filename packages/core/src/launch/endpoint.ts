import type { Host } from '../host/host.js';
import type { ResolvedTask } from '../resolve/resolved.js';
import type { Harness, ModelEndpoint } from '../spi/harness.js';

/** Harnesses insist on a key, even for a server that takes none. */
const DUMMY_KEY = 'bench-dummy-key';

export interface OpenEndpoint {
  endpoint?: ModelEndpoint;
  close?(): Promise<void>;
}

/** Where this trial's model requests go: to a scripted model of its own, to the task's gateway, or to the provider. */
export async function openEndpoint(
  host: Host,
  task: ResolvedTask,
  { mock }: Harness,
  folders: { workspace: string; skillsDir?: string },
): Promise<OpenEndpoint> {
  const configured = task.agent.endpoint;
  const headers = costTagHeaders(configured?.cost_tags ?? {});
  if (host.mockLlm && mock) {
    const server = await host.mockLlm.serve({
      steps: task.mock ?? [],
      wire: mock.wire,
      call: (step) => mock.call(step, folders),
    });
    return { endpoint: { url: server.url, apiKey: DUMMY_KEY, headers, scripted: true }, close: () => server.close() };
  }
  if (!configured) return {};
  const apiKey = (configured.api_key_env && host.env[configured.api_key_env]) || DUMMY_KEY;
  return { endpoint: { url: configured.url, apiKey, headers, scripted: false } };
}

/** Percent-encoded, so that no tag can end the header or mean something to a harness's configuration. */
function costTagHeaders(tags: Record<string, string>): Record<string, string> {
  const encoded = new URLSearchParams(tags).toString();
  return encoded ? { 'x-bench-cost-tags': encoded } : {};
}
