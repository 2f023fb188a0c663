id: grows
prompt: Write double.sh, which prints twice its argument.
follow_ups:
  - evaluation: [{ name: command, params: { run: [sh, -c, 'test "$(sh double.sh 4)" = 8'] } }]
  - Now make it fail when it gets no argument.
evaluation:
  - { name: command, params: { run: [sh, -c, 'test "$(sh double.sh 4)" = 8 && ! sh double.sh'] } }
mock:
  - { tool: Bash, input: { command: "echo 'echo $((2 * ${1:-0}))' > double.sh" } }
  - { say: I wrote double.sh. }
  - { tool: Bash, input: { command: "echo 'echo $((2 * ${1:?}))' > double.sh" } }
  - { say: It fails now without an argument. }
