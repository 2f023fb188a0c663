import { z } from 'zod';

/** Permission modes, with Claude Code's meanings. `plan` is read-only on every harness. */
export const PERMISSION_MODES = ['default', 'acceptEdits', 'plan', 'bypassPermissions'] as const;

export type PermissionMode = (typeof PERMISSION_MODES)[number];

/** There is no third state: a setting that is not enforced is refused. */
export type Enforcement = 'enforced' | 'unsupported';

/**
 * What a harness promises. Planning refuses any task that asks for more. A field that is left out promises nothing, so
 * a contract stays valid when bench gains a field.
 */
export interface HarnessContract {
  readonly system_prompt?: Enforcement;
  /** Folders of skills. */
  readonly plugins?: Enforcement;
  readonly permission_mode?: Enforcement;
  readonly allowed_tools?: Enforcement;
  readonly disallowed_tools?: Enforcement;
  readonly model?: Enforcement;
  /** Reasoning effort. */
  readonly variant?: Enforcement;
  /** A gateway or a local model. */
  readonly endpoint?: Enforcement;
  /** Another executable of the same agent. */
  readonly program?: Enforcement;
  /** The workspace's own instructions, skills and rules load, unless the setting is false. */
  readonly project_config?: Enforcement;
  readonly mcp_servers?: Enforcement;
  /** Further messages in the same session, which `follow_ups` and `user` need. */
  readonly follow_ups?: Enforcement;
  /** Empty exactly when `permission_mode` is unsupported. */
  readonly permission_modes?: readonly PermissionMode[];
  /** Null exactly when `system_prompt` is unsupported. */
  readonly system_prompt_mode?: 'append' | 'replace' | null;
  /** The harness can be asked to stop, and still reports what it used. */
  readonly cooperative_stop?: boolean;
  /** Model calls and tool calls are reported as they happen. */
  readonly reports_steps?: boolean;
  /** Tokens are reported as they are spent. */
  readonly reports_usage?: boolean;
  readonly reports_cost?: boolean;
}

/** A contract with every field filled in. */
export type Contract = Required<HarnessContract>;

/** A contract field that says whether the setting of the same name is enforced. */
export type ContractField = {
  [Cell in keyof Contract]: Contract[Cell] extends Enforcement ? Cell : never;
}[keyof Contract];

const enforcement = z.enum(['enforced', 'unsupported']).default('unsupported');
const ability = z.boolean().default(false);

export const contractSchema: z.ZodType<Contract> = z
  .object({
    system_prompt: enforcement,
    plugins: enforcement,
    permission_mode: enforcement,
    allowed_tools: enforcement,
    disallowed_tools: enforcement,
    model: enforcement,
    variant: enforcement,
    endpoint: enforcement,
    program: enforcement,
    project_config: enforcement,
    mcp_servers: enforcement,
    follow_ups: enforcement,
    permission_modes: z.array(z.enum(PERMISSION_MODES)).default([]),
    system_prompt_mode: z.enum(['append', 'replace']).nullable().default(null),
    cooperative_stop: ability,
    reports_steps: ability,
    reports_usage: ability,
    reports_cost: ability,
  })
  .refine((contract) => (contract.permission_mode === 'enforced') === contract.permission_modes.length > 0, {
    path: ['permission_modes'],
    error: 'must list a mode exactly when permission_mode is enforced',
  })
  .refine((contract) => (contract.system_prompt === 'enforced') === (contract.system_prompt_mode !== null), {
    path: ['system_prompt_mode'],
    error: 'must be append or replace exactly when system_prompt is enforced',
  });

/** The contract of a harness that promises nothing. */
export const EMPTY_CONTRACT: Contract = contractSchema.parse({});
