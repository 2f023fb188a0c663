id: median
suite: bugfix
description: Three faults in four lines
prompt: |
  `median` in median.mjs gives wrong answers: median([10, 9, 100]) should be 10.
  Fix it. For an even count, return the mean of the middle two. Throw a RangeError
  for an empty list, and do not reorder the caller's array.
workspace: { template: workspace }
solution: solution
evaluation:
  - { name: command, params: { run: [node, --test, median.test.mjs], files: hidden } }
mock:
  - { tool: Read, input: { path: median.mjs } }
  - tool: Write
    input:
      path: median.mjs
      content: |
        export function median(numbers) {
          if (numbers.length === 0) throw new RangeError('an empty list has no median');
          const sorted = numbers.toSorted((a, b) => a - b);
          const middle = Math.floor(sorted.length / 2);
          return sorted.length % 2 ? sorted[middle] : (sorted[middle - 1] + sorted[middle]) / 2;
        }
  - { tool: Bash, input: { command: node --check median.mjs } }
  - { say: I rewrote median.mjs. }
