/** A range is [start, end], with the end left out. */
export function length([start, end]) {
  return end - start;
}

export function merge(ranges) {
  const merged = [];
  for (const [start, end] of ranges.filter(length).sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}
