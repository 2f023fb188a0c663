import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from '@bench/core/spi';
import { BenchError, excessOf, messageOf, readText, sizeOf } from '@bench/core/system';
import { parse } from 'smol-toml';
import { benchMetadataSchema } from '../../conversion/harbor-layout.js';
import { type HarborPolicy, NETWORK_MODES } from '../../conversion/harbor-network.js';

const MIB_PER = { K: 1 / 1024, M: 1, G: 1024 };

const size = z
  .string()
  .trim()
  .toUpperCase()
  .regex(/^\d+(\.\d+)?[KMG]$/, 'must be a size such as 2G or 512M')
  .transform((text) => Math.floor(Number.parseFloat(text) * MIB_PER[z.enum(['K', 'M', 'G']).parse(text.at(-1))]));
const env = z.record(z.string(), z.string()).default({});
const list = z.array(z.unknown()).default([]);
const policy = { network_mode: z.enum(NETWORK_MODES).optional(), allowed_hosts: z.array(z.string()).optional() };
const environmentPolicy = { ...policy, allow_internet: z.boolean().optional() };
// Harbor refuses this too. To ignore the list would open a network that was meant to be restricted.
const hostsNeedAllowlist = z.refine<Partial<HarborPolicy>>(
  ({ network_mode, allowed_hosts = [] }) => network_mode === 'allowlist' || allowed_hosts.length === 0,
  'allowed_hosts needs network_mode = "allowlist"',
);
const phase = {
  timeout_sec: z.number().positive().optional(),
  user: z.union([z.string(), z.number()]).optional(),
  ...policy,
};

const mcpServer = z.object({
  name: z.string(),
  transport: z.string().default('sse'),
  url: z.string().optional(),
  command: z.string().optional(),
  args: z.array(z.string()).default([]),
});
const step = z.object({
  name: z.string().regex(/^\w[\w. -]*$/, 'must be the name of a folder in steps/'),
  agent: z.looseObject({ timeout_sec: phase.timeout_sec }).prefault({}),
  verifier: z.looseObject({ timeout_sec: phase.timeout_sec, env }).prefault({}),
  min_reward: z.unknown().optional(),
  healthcheck: z.unknown().optional(),
});

/** Harbor ignores the keys that it does not know, and so does this. */
const configSchema = z.object({
  task: z.object({ description: z.string().optional(), keywords: z.array(z.string()).optional() }).prefault({}),
  metadata: z
    .object({
      category: z.string().optional().catch(undefined),
      difficulty: z.string().optional().catch(undefined),
      tags: z.array(z.string()).optional().catch(undefined),
      bench: benchMetadataSchema.default({}),
    })
    .prefault({}),
  agent: z.object(phase).check(hostsNeedAllowlist).prefault({}),
  verifier: z
    .object({
      ...phase,
      env,
      environment_mode: z.string().optional(),
      environment: z.object(environmentPolicy).check(hostsNeedAllowlist).optional(),
      collect: list,
    })
    .check(hostsNeedAllowlist)
    .prefault({}),
  environment: z
    .object({
      docker_image: z.string().optional(),
      os: z.string().toLowerCase().default('linux'),
      cpus: z.number().positive().optional(),
      memory_mb: z.int().positive().optional(),
      memory: size.optional(),
      storage_mb: z.number().optional(),
      storage: size.optional(),
      gpus: z.number().optional(),
      tpu: z.unknown().optional(),
      workdir: z.string().optional(),
      skills_dir: z.string().optional(),
      env,
      ...environmentPolicy,
      mcp_servers: z.array(mcpServer).default([]),
      healthcheck: z.unknown().optional(),
    })
    .check(hostsNeedAllowlist)
    .prefault({}),
  solution: z.object({ env }).prefault({}),
  steps: z.array(step).default([]),
  multi_step_reward_strategy: z.enum(['mean', 'final']).default('mean'),
  artifacts: list,
});

type Config = z.output<typeof configSchema>;

/** A Harbor task's folder. */
export interface Source {
  dir: string;
  config: Config;
  has(path: string): boolean;
  /** Without a BOM, and with Unix line ends. */
  read(path: string): string;
}

/** @throws BenchError, with the reason why the task cannot be read */
export function openSource(dir: string): Source {
  const read = (path: string): string => {
    const found = readText(join(dir, path));
    if ('fault' in found) throw new BenchError(`${path} ${found.fault}`);
    return found.text.replaceAll('\r\n', '\n');
  };
  const data = parseToml(read('task.toml'));
  const excess = excessOf(sizeOf(data));
  if (excess) throw new BenchError(`task.toml ${excess}`);
  const parsed = configSchema.safeParse(data);
  if (!parsed.success) {
    const faults = parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`);
    throw new BenchError(`task.toml: ${faults.join('; ')}`);
  }
  return { dir, config: parsed.data, read, has: (path) => existsSync(join(dir, path)) };
}

function parseToml(text: string): unknown {
  try {
    return parse(text);
  } catch (cause) {
    throw new BenchError(`task.toml: ${messageOf(cause)}`, { cause });
  }
}
