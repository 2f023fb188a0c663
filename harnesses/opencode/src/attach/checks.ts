import { randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from '@bench/core/spi';
import type { Job } from './job.js';
import type { Server } from './server.js';

const providersSchema = z.object({
  providers: z.array(
    z.object({
      id: z.string(),
      models: z.record(z.string(), z.object({ variants: z.record(z.string(), z.unknown()).optional() })),
    }),
  ),
});

/** Checks that the server sees the workspace. Otherwise the user would pay for work that no evaluator can see. */
export async function checkWorkspace(server: Server, { workspace }: Job): Promise<void> {
  const token = randomUUID();
  const path = `.bench-${token}.txt`;
  writeFileSync(join(workspace, path), token);
  const fault = await server
    .read('/file/content', z.object({ content: z.string() }), { query: { path } })
    .then(
      ({ content }) => (content === token ? undefined : 'a file written there is missing'),
      (error: Error) => error.message,
    )
    .finally(() => rmSync(join(workspace, path)));
  if (fault === undefined) return;
  throw new Error(
    `${server.name} cannot read the workspace ${workspace}: give --workspaces-dir a folder that it has at the same path (${fault})`,
  );
}

/** The server ignores a variant that the model does not have, and gives no reason for an unknown model. */
export async function checkModel(server: Server, { model, variant }: Job): Promise<void> {
  if (!model) return;
  const { providers } = await server.read('/config/providers', providersSchema);
  const name = `${model.provider}/${model.id}`;
  const models = providers.find(({ id }) => id === model.provider)?.models;
  if (!models) {
    throw new Error(`${server.name} has no provider for ${name}: ${choices(providers.map(({ id }) => id))}`);
  }
  if (!Object.hasOwn(models, model.id)) {
    throw new Error(`${server.name} has no model ${name}: ${choices(Object.keys(models))}`);
  }
  const variants = Object.keys(models[model.id]?.variants ?? {});
  if (variant !== undefined && !variants.includes(variant)) {
    throw new Error(`${server.name} has no variant ${JSON.stringify(variant)} for ${name}: ${choices(variants)}`);
  }
}

function choices(names: string[]): string {
  return names.length > 0 ? `use one of ${names.join(', ')}` : 'it has none';
}
