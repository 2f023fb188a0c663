id: agents
description: The same three agents, called as a function and reached through a queue.
tasks: [tasks/]
trials: 1
arms:
  - id: function
    agent:
      harness: function
      # The path starts from the tasks' folder.
      options: { module: ../src/agents.mjs, export: handle }
  - id: message
    agent:
      harness: message
      options: { queue: agents, intent: handle, url_env: QUEUE_URL }
      env: [QUEUE_URL]
