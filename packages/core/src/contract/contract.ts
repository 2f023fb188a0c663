import { z } from 'zod';

/** Permission modes, with Claude Code's meanings. `plan` is read-only on every harness. */
export const PERMISSION_MODES = ['default', 'acceptEdits', 'plan', 'bypassPermissions'] as const;

export type PermissionMode = (typeof PERMISSION_MODES)[number];

/** The agent settings that shape behaviour. A harness either enforces each one or is refused it. */
export const CONTRACT_FIELDS = [
  'system_prompt',
  'plugins',
  'permission_mode',
  'allowed_tools',
  'disallowed_tools',
] as const;

export type ContractField = (typeof CONTRACT_FIELDS)[number];

/** The agent settings that choose the model, under the same rule. */
export const MODEL_FIELDS = ['model', 'variant', 'endpoint'] as const;

/** There is no third state: a setting that is not enforced is refused. */
export type Enforcement = 'enforced' | 'unsupported';

/** What a harness promises. Resolution refuses any task that asks for more. */
export interface HarnessContract {
  readonly system_prompt: Enforcement;
  /** Folders of skills. */
  readonly plugins: Enforcement;
  readonly permission_mode: Enforcement;
  readonly allowed_tools: Enforcement;
  readonly disallowed_tools: Enforcement;
  readonly model: Enforcement;
  /** Reasoning effort. */
  readonly variant: Enforcement;
  /** A gateway or a local model. */
  readonly endpoint: Enforcement;
  /** Empty exactly when `permission_mode` is unsupported. */
  readonly permission_modes: readonly PermissionMode[];
  /** Null exactly when `system_prompt` is unsupported. */
  readonly system_prompt_mode: 'append' | 'replace' | null;
  /** The harness can be asked to stop, and still reports what it used. */
  readonly cooperative_stop: boolean;
  /** Model calls and tool calls are reported as they happen. */
  readonly reports_steps: boolean;
  /** Tokens are reported as they are spent. */
  readonly reports_usage: boolean;
  readonly reports_cost: boolean;
}

/** The contract of a harness that promises nothing. Spread it, and name what yours does. */
export const EMPTY_CONTRACT: HarnessContract = {
  system_prompt: 'unsupported',
  plugins: 'unsupported',
  permission_mode: 'unsupported',
  allowed_tools: 'unsupported',
  disallowed_tools: 'unsupported',
  model: 'unsupported',
  variant: 'unsupported',
  endpoint: 'unsupported',
  permission_modes: [],
  system_prompt_mode: null,
  cooperative_stop: false,
  reports_steps: false,
  reports_usage: false,
  reports_cost: false,
};

const enforcement = z.enum(['enforced', 'unsupported']);

export const contractSchema: z.ZodType<HarnessContract> = z
  .object({
    system_prompt: enforcement,
    plugins: enforcement,
    permission_mode: enforcement,
    allowed_tools: enforcement,
    disallowed_tools: enforcement,
    model: enforcement,
    variant: enforcement,
    endpoint: enforcement,
    permission_modes: z.array(z.enum(PERMISSION_MODES)),
    system_prompt_mode: z.enum(['append', 'replace']).nullable(),
    cooperative_stop: z.boolean(),
    reports_steps: z.boolean(),
    reports_usage: z.boolean(),
    reports_cost: z.boolean(),
  })
  .refine((contract) => (contract.permission_mode === 'enforced') === contract.permission_modes.length > 0, {
    path: ['permission_modes'],
    error: 'must list a mode exactly when permission_mode is enforced',
  })
  .refine((contract) => (contract.system_prompt === 'enforced') === (contract.system_prompt_mode !== null), {
    path: ['system_prompt_mode'],
    error: 'must be append or replace exactly when system_prompt is enforced',
  });
