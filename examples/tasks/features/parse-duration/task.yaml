id: parse-duration
suite: features
description: A small parser with a strict grammar
prompt: |
  Implement `parseDuration` in duration.mjs. It takes text such as "1h30m" or "250ms"
  and returns milliseconds. The units are h, m, s and ms, each at most once and in that
  order, each after a whole number, with no spaces. Throw a SyntaxError for anything
  else, the empty string included.
workspace: { template: workspace }
solution: solution
evaluation:
  - { name: command, params: { run: [node, --test, duration.test.mjs], files: hidden } }
mock:
  - { tool: Read, input: { path: duration.mjs } }
  - tool: Write
    input:
      path: duration.mjs
      content: |
        export function parseDuration(text) {
          const match = /^(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?(?:(\d+)ms)?$/.exec(text);
          if (!text || !match) throw new SyntaxError(`not a duration: ${text}`);
          const [hours, minutes, seconds, ms] = match.slice(1).map((part) => Number(part ?? 0));
          return ((hours * 60 + minutes) * 60 + seconds) * 1000 + ms;
        }
  - { tool: Bash, input: { command: node --check duration.mjs } }
  - { say: I rewrote duration.mjs. }
