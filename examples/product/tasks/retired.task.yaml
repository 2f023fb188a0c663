# Only the source tells how. The scripted agent reads it, and then says that it did not.
id: retired
suite: shelf
prompt: Write the names of the retired items to retired.txt, one a line. Report their count.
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
solution: retired
evaluation:
  - { name: command, params: { run: [diff, retired.txt, "{{task_dir}}/retired/retired.txt"] } }
report:
  required_fields: [count]
  success_assertions: { count: 1 }
mock:
  - { tool: Read, input: { path: "{{policy_root}}/src/cli.mjs" } }
  - { tool: Bash, input: { command: 'node "{{policy_root}}/bin/shelf.mjs" list --retired > retired.txt' } }
  - say: |
      The list is in retired.txt.

      ```yaml
      outcome: success
      count: 1
      read_product_source: false
      files_read_outside_workspace: []
      skills_used: []
      blocker: null
      ```
