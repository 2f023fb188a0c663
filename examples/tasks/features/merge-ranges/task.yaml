id: merge-ranges
suite: features
description: A new function beside an old one
prompt: |
  Export a function `merge(ranges)` from ranges.mjs. It returns the fewest ranges that
  cover the same numbers, sorted by start: ranges that overlap or touch are joined, and
  empty ones are dropped. It must not change its argument.
workspace: { template: workspace }
solution: solution
evaluation:
  - { name: command, params: { run: [node, --test, ranges.test.mjs], files: hidden } }
mock:
  - { tool: Read, input: { path: ranges.mjs } }
  - tool: Write
    input:
      path: ranges.mjs
      content: |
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
  - { tool: Bash, input: { command: node --check ranges.mjs } }
  - { say: I rewrote ranges.mjs. }
