import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { agentHarness } from './agents.js';
import { ROOT } from './project.js';

/** These hold a harness's own prompts, or the name of the machine. */
const LEFT_OUT = ['sections', 'tools', 'toolsAdded', 'serverName'];

function pruned(line) {
  const keep = (key, value) => (LEFT_OUT.includes(key) ? undefined : key === 'text' && value.length > 100 ? '' : value);
  return JSON.stringify(JSON.parse(line), keep);
}

/**
 * A plugin with the harness `name`, whose program is replaced by what it once printed. Its decoder is the real one.
 * A recording is named for the tested version, so a new version needs new ones: with RECORD=1 the real program runs
 * and writes them. `paths` names the test's own folders, which differ from run to run.
 */
export function recordedPlugin(name, title, paths = {}) {
  const real = agentHarness(name);
  const versionOf = (settings) => real.program(settings, ROOT).testedVersion;
  const fileOf = ({ settings }) =>
    join(ROOT, 'harnesses', name, 'test/recorded', `${title}-${versionOf(settings)}.jsonl`);
  const placesOf = ({ workspace, home, temp }) =>
    Object.entries({ ...paths, workspace, home, temp, checkout: ROOT }).map(([key, path]) => [`{{${key}}}`, path]);

  const recording = {
    decoder(context) {
      const [file, decoder] = [fileOf(context), real.decoder(context)];
      writeFileSync(file, '');
      const line = (text) => {
        const kept = placesOf(context).reduce((all, [key, path]) => all.replaceAll(path, key), pruned(text));
        appendFileSync(file, `${kept}\n`);
        return decoder.line(text);
      };
      return { line, end: () => decoder.end?.() ?? [] };
    },
  };
  const playing = {
    // No model is called, so the trial goes by the harness's own account.
    mock: undefined,
    decoder: (context) => real.decoder({ ...context, settings: { ...context.settings, model: real.mock.model } }),
    program: (settings) => ({ command: 'sh', install: '', versionArgs: ['-c', `echo ${versionOf(settings)}`] }),
    launch(context) {
      const text = readFileSync(fileOf(context), 'utf8');
      const output = placesOf(context).reduce((all, [key, path]) => all.replaceAll(key, path), text);
      return { args: ['-c', 'cat ~/output'], files: { output }, stdin: '' };
    },
  };
  return { name, spiVersion: 1, harnesses: [{ ...real, ...(process.env.RECORD ? recording : playing) }] };
}
