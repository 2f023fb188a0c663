import type { Passage } from '../../spec/schema/placeholders.js';
import { BUNDLE_DIR } from '../load/bundle.js';
import type { ResolvedTask } from '../settings/resolved.js';

const FILES_LISTED = 50;
const STANDARD_FIELDS = ['outcome', 'read_product_source', 'files_read_outside_workspace', 'skills_used', 'blocker'];

const bullets = (items: readonly string[]): string => items.map((item) => `- \`${item}\``).join('\n');

/** What a prompt says of the task's product, skills and report. */
export function passagesOf(
  task: ResolvedTask,
  commands: readonly string[],
  serverUrl?: string,
): Record<Passage, string> {
  const { root } = task.policy;
  return {
    command_context: commands.length > 0 ? `The product's public commands begin with:\n\n${bullets(commands)}` : '',
    server_context: task.server
      ? `The product's server is running at ${serverUrl}. Do not start, stop or reconfigure it.`
      : '',
    repository_context: root ? `The product's repository is at ${root}.` : '',
    skills_context: [bundlePassage(task), pluginsPassage(task)].filter(Boolean).join('\n\n'),
    report_fields: (task.report?.required_fields ?? [])
      .filter((field) => !STANDARD_FIELDS.includes(field))
      .map((field) => `- \`${field}\`: as the task describes`)
      .join('\n'),
  };
}

function bundlePassage({ bundle }: ResolvedTask): string {
  if (!bundle) return '';
  const paths = bundle.files.map(({ destination }) => `${BUNDLE_DIR}/${destination}`);
  const entries = paths.filter((path) => path.endsWith('/SKILL.md'));
  // A skill's other files are not listed, since its SKILL.md points to them.
  const folders = entries.map((path) => path.slice(0, -'SKILL.md'.length));
  const listed = [...entries, ...paths.filter((path) => !folders.some((folder) => path.startsWith(folder)))];
  const more = listed.length > FILES_LISTED ? `\n- and ${listed.length - FILES_LISTED} more in \`${BUNDLE_DIR}/\`` : '';
  return `These skills are in your workspace. Read those that bear on the task before you start:\n\n${bullets(listed.slice(0, FILES_LISTED))}${more}`;
}

function pluginsPassage({ skills }: ResolvedTask): string {
  if (skills.length === 0) return '';
  return `These skills are installed for you. Load those that bear on the task:\n\n${bullets(skills.map(({ name }) => name))}`;
}
