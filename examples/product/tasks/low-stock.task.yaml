# The skill covers this, and the scripted agent needs nothing else.
id: low-stock
suite: shelf
prompt: Write the names of the items of which fewer than 5 remain to low.txt, one a line. Report their count.
workspace:
  files:
    shelf.config.json: '{"url": "{{server_url}}"}'
server:
  command: [node, "{{policy_root}}/bin/shelf.mjs", serve, "{{server_config}}"]
  config: server.json
  ready: { path: /health }
store_root: .bench/stores
setup: seed.mjs#stock
policy:
  root: ../shelf
  commands: [[node, "{{policy_root}}/bin/shelf.mjs"]]
solution: low-stock
evaluation:
  - { name: command, params: { run: [diff, low.txt, "{{task_dir}}/low-stock/low.txt"] } }
report:
  required_fields: [count]
  success_assertions: { count: 2 }
mock:
  - { tool: Read, input: { path: .agent/skills/shelf/SKILL.md } }
  - { tool: Bash, input: { command: 'node "{{policy_root}}/bin/shelf.mjs" list --below 5 > low.txt' } }
  - say: |
      The list is in low.txt.

      ```yaml
      outcome: success
      count: 2
      read_product_source: false
      files_read_outside_workspace: []
      blocker: null
      ```
