import { mergeProblems } from '../../plan/scope/problems.js';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import type { Problem } from '../../system/errors.js';
import { fixedUrl, type ServerChoice } from './address.js';
import { notReady } from './readiness.js';

interface Findings {
  problems: Problem[];
  warnings: string[];
}

/** Checks that each task's server can be started, or is running already. */
export async function checkServers(tasks: readonly ResolvedTask[], choice: ServerChoice): Promise<Findings> {
  const served = new Map(tasks.flatMap(({ id, file, server }) => (server ? [[id, { file, server }] as const] : [])));
  const misuse = misuseOf(choice, served.size);
  if (misuse) return { problems: [{ kind: 'invalid', ...misuse }], warnings: [] };

  const { problems, warnings }: Findings = { problems: [], warnings: [] };
  const probed = new Set<string>();
  for (const { file, server } of served.values()) {
    const refuse = (message: string, fix: string): void =>
      void problems.push({ kind: 'invalid', file, key: 'server', message, fix });
    const url = fixedUrl(server, choice);
    const start = server.command ? 'add --start-server, or ' : '';
    if (choice.start && !server.command) refuse('has no command for --start-server to run', 'give it a command');
    else if (!choice.start && !url)
      refuse('has no address', `${start}give --server-url, --server-port or a default_port`);
    if (!url || probed.has(url)) continue;
    probed.add(url);
    if (choice.start) {
      warnings.push(`the server must listen at ${url}, so its trials take turns`);
      if (!(await notReady(url)))
        refuse(`something is listening at ${url} already`, 'stop it, or leave out --start-server');
    } else {
      warnings.push(`trials take turns at ${url}, and each finds the state that the last one left there`);
      const reason = await notReady(url, server.ready.path);
      if (reason) refuse(`no server is ready at ${url} (${reason})`, `${start}start it yourself`);
    }
  }
  return { problems: mergeProblems(problems), warnings };
}

function misuseOf({ start, port, url }: ServerChoice, servers: number): Pick<Problem, 'message' | 'fix'> | undefined {
  if (url !== undefined && (start || port !== undefined)) {
    return {
      message: '--server-url names a server that is running already',
      fix: 'leave out --start-server and --server-port',
    };
  }
  if (url !== undefined && !(/^https?:\/\//.test(url) && URL.canParse(url))) {
    return { message: `--server-url "${url}" is no HTTP URL`, fix: 'write it as http://127.0.0.1:4000' };
  }
  if (servers === 0 && (url !== undefined || port !== undefined)) {
    return { message: "a server's address was given, and no task has a server", fix: 'give the task a server key' };
  }
  return undefined;
}
