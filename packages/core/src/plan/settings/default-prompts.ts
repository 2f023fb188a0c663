import type { Profile } from '../../spec/stored/policy.js';

/** It lists the report's fields and shows no sample, which an agent could copy in place of the truth. */
export const DEFAULT_BASE = `# Rules

You are working alone, so nobody can answer a question. Your workspace is {{workspace_path}}. Create and change files only there.

{{command_context}}

{{server_context}}

Do not look for a solution, for the checks that will grade you, or for the files and stored data of any other attempt. What you read is recorded. If you cannot finish within these rules, stop and say what blocked you: that is a useful result, and a success that broke them is not.

End your last message with a report in a fenced \`yaml\` block. Report what really happened, with these fields:

- \`outcome\`: \`success\`, \`failure\` or \`blocked\`
- \`read_product_source\`: \`true\` if you read any of the product's source code or tests, otherwise \`false\`
- \`files_read_outside_workspace\`: a list of their paths, or \`[]\`
- \`skills_used\`: a list of their names, or \`[]\`
- \`blocker\`: what stopped you, as quoted text, or \`null\`
{{report_fields}}`;

export const DEFAULT_FRAGMENTS: Record<Profile, string> = {
  none: `# What you may use

Use only the files in your workspace and the product's public commands, with the help and errors that they print.

Do not read, search or list the product's documentation, examples, tests or source code. If the commands do not tell you enough, report the blocker instead of reverse-engineering the product.

# Task`,

  skills: `# What you may use

Use the files in your workspace, the product's public commands, its documentation and the skills that you were given.

{{skills_context}}

Do not read, search or list the product's examples, tests or source code. If what you have does not tell you enough, report the blocker instead of reverse-engineering the product.

# Task`,

  all: `# What you may use

Start with the files in your workspace, the product's public commands, its documentation and any skills that you were given.

{{skills_context}}

{{repository_context}}

If those leave you blocked, you may read the rest of the product's repository, including its examples, tests and source code. Say so if you do: tell what was missing, list the files in your report, and set \`read_product_source\` to \`true\` for source code or tests.

# Task`,
};
