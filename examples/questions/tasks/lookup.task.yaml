id: lookup
prompt: On which port does our billing service listen?
evaluation:
  - { name: answer_contains, params: { text: "7310" } }
mock:
  - { tool: mcp__docs__ports }
  - { say: It listens on 7310. }
