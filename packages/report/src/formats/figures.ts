/** Never rounds to 0% or 100% a rate that is neither. */
export function percent(rate: number): string {
  const shown = rate === 0 || rate === 1 ? rate : Math.min(Math.max(rate, 0.001), 0.999);
  return `${(100 * shown).toFixed(1)}%`;
}

export function dollars(amount: number): string {
  if (amount > 0 && amount < 0.0001) return `$${amount.toExponential(1)}`;
  return `$${amount.toFixed(amount > 0 && amount < 1 ? 4 : 2)}`;
}
