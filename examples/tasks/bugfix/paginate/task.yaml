id: paginate
suite: bugfix
description: Off by one, three ways
prompt: |
  Users of `paginate` in paginate.mjs never see the first items, and the page count
  is sometimes one short. Fix it, `hasNext` included. An empty list has one empty page.
workspace: { template: workspace }
solution: solution
evaluation:
  - { name: command, params: { run: [node, --test, paginate.test.mjs], files: hidden } }
mock:
  - { tool: Read, input: { path: paginate.mjs } }
  - tool: Write
    input:
      path: paginate.mjs
      content: |
        /** Pages count from 1. */
        export function paginate(items, page, size) {
          const pages = Math.max(1, Math.ceil(items.length / size));
          return { items: items.slice((page - 1) * size, page * size), pages, hasNext: page < pages };
        }
  - { tool: Bash, input: { command: node --check paginate.mjs } }
  - { say: I rewrote paginate.mjs. }
