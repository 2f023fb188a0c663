id: greeting
prompt: Write "hello" to greeting.txt.
agent:
  disallowed_tools: [Bash]
solution: greeting
evaluation:
  - { name: file_exists, params: { expected_files: [greeting.txt] } }
mock:
  - { tool: Bash, input: { command: echo hello > greeting.txt } } # refused
  - { tool: Write, input: { path: greeting.txt, content: hello } }
  - { say: Written. }
