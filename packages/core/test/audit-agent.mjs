// An agent that really makes the calls in its prompt, and reports them as events.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

const say = (event) => console.log(JSON.stringify(event));
const contentOf = (path, glob = '') =>
  readdirSync(path, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(glob.slice(1)))
    .map((entry) => readFileSync(`${entry.parentPath}/${entry.name}`, 'utf8'))
    .join('');

function perform(name, { command, cwd, paths: [path] = [], glob }) {
  if (name === 'Read') return { output: readFileSync(path, 'utf8') };
  if (name === 'Grep') return { output: contentOf(path, glob) };
  if (name === 'Glob') return { output: readdirSync(path, { recursive: Boolean(glob) }).join('\n') };
  if (name !== 'Bash') return { output: '' };
  const { stdout, status } = spawnSync('bash', ['-c', command], { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe'] });
  return { output: stdout, exitCode: status };
}

const outputs = JSON.parse(readFileSync(0, 'utf8')).map(({ name, refused, subagent, ...target }, index) => {
  const id = String(index);
  let end = { status: 'refused', output: '' };
  say({ type: 'tool_start', id, name, input: target, target, subagent });
  try {
    if (!refused) end = { status: 'completed', ...perform(name, target) };
  } catch {
    end = { status: 'error', output: '' };
  }
  say({ type: 'tool_end', id, ...end });
  return end.output;
});
say({ type: 'text', text: `done ${outputs.join('\n')}` });
