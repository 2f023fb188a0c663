id: lru-cache
suite: bugfix
description: A cache that evicts the wrong entry
prompt: |
  `Cache` in cache.mjs should evict the least recently used entry when it is over
  capacity, where both `get` and `set` count as a use. It evicts the wrong entries
  and loses some values. Fix it without changing its interface.
workspace: { template: workspace }
solution: solution
evaluation:
  - { name: command, params: { run: [node, --test, cache.test.mjs], files: hidden } }
mock:
  - { tool: Read, input: { path: cache.mjs } }
  - tool: Write
    input:
      path: cache.mjs
      content: |
        export class Cache {
          #entries = new Map();

          constructor(capacity) {
            this.capacity = capacity;
          }

          get(key) {
            if (this.#entries.has(key)) this.set(key, this.#entries.get(key));
            return this.#entries.get(key);
          }

          set(key, value) {
            this.#entries.delete(key);
            this.#entries.set(key, value);
            if (this.#entries.size > this.capacity) this.#entries.delete(this.#entries.keys().next().value);
          }
        }
  - { tool: Bash, input: { command: node --check cache.mjs } }
  - { say: I rewrote cache.mjs. }
