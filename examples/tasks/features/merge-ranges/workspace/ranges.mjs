/** A range is [start, end], with the end left out. */
export function length([start, end]) {
  return end - start;
}
