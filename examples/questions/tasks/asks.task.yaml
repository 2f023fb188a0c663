id: asks
prompt: Add a settings file with our port. Ask me if anything is unclear.
user:
  persona: A busy developer who answers in a few words.
  goal: A file settings.toml that sets port to 7310.
  model: anthropic/claude-sonnet-4-6
evaluation:
  - { name: file_contains, params: { path: settings.toml, text: "7310" } }
mock:
  - { say: "TOML or YAML, and which port?" }
  - { tool: Write, input: { path: settings.toml, content: "port = 7310\n" } }
  - { say: I wrote settings.toml. }
mock_user: ["TOML, 7310."]
