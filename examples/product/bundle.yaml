files:
  - { source: shelf/skills/shelf/SKILL.md, destination: shelf/SKILL.md }
