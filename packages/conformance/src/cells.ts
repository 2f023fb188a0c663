import { type Contract, PERMISSION_MODES } from '@bench/core/plan';

export interface Cell {
  name: string;
  claimed: boolean;
}

/** The cells come from the contract's own fields, so a new field is checked at once, and fails until it has a probe. */
export function contractCells({ permission_mode, permission_modes, ...fields }: Contract): Cell[] {
  return [
    ...Object.entries(fields).map(([name, value]) => ({ name, claimed: Boolean(value) && value !== 'unsupported' })),
    ...PERMISSION_MODES.map((mode) => ({ name: `permission_mode.${mode}`, claimed: permission_modes.includes(mode) })),
  ];
}
