# One task for each row of cases.csv: bench run examples/dataset --harness pi --mock-llm
id: log
dataset: cases.csv
description: "{{row.question}}"
prompt: |
  Read access.log. {{row.question}}
  End with a line of the form "Answer: VALUE".
workspace:
  files:
    access.log: "{{row.log}}"
solution_answer: "Answer: {{row.answer}}"
evaluation:
  - { name: answer_contains, params: { text: "Answer: {{row.answer}}" } }
mock:
  - { tool: Read, input: { path: access.log } }
  - { say: "Answer: {{row.answer}}" }
