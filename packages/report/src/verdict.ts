interface Findings {
  a: { label: string };
  b: { label: string };
  difference: number | null;
  interval: [number, number] | null;
  needed: { tasks: number; difference: number } | null;
  tasks: readonly unknown[];
}

const points = (difference: number): string => (100 * Math.abs(difference)).toFixed(1);

const signed = (difference: number): string => `${difference < 0 ? '-' : '+'}${points(difference)}`;

export function verdictInWords({ a, b, difference, interval, needed, tasks }: Findings): string {
  if (difference === null || interval === null) {
    return `${a.label} and ${b.label} cannot be compared: no task has a graded trial in both.`;
  }
  const shared = `${tasks.length} shared task${tasks.length === 1 ? '' : 's'}`;
  const evidence = `on ${shared} (95% interval ${interval.map(signed).join(' to ')})`;
  if (!needed) {
    return `${b.label} is ${difference > 0 ? 'better' : 'worse'} than ${a.label}, by ${points(difference)} points ${evidence}.`;
  }
  const standing = difference === 0 ? 'level' : `${points(difference)} points ${difference > 0 ? 'ahead' : 'behind'}`;
  return (
    `The data cannot say whether ${b.label} is better or worse than ${a.label}: it is ${standing} ${evidence}. ` +
    `About ${needed.tasks} tasks would show a true difference of ${points(needed.difference)} points.`
  );
}
