id: diagram-imports
suite: agents
prompt: Draw which modules in src import which, as a Mermaid flowchart in imports.mmd.
input: { agent: diagram, folder: src, output: imports.mmd }
setup: seed.mjs#seedModules
evaluation:
  - name: file_contains
    params:
      path: imports.mmd
      pattern: ^flowchart
      text: [api --> orders, api --> users, orders --> store, users --> store]
      not_text: store -->
snapshot: true
solution: diagram
