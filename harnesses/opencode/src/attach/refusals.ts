import type { AgentSettings, Refusal } from '@bench/core/spi';
import { parseModel } from '../model/provider.js';
import { PASSWORD_VARIABLE, USERNAME_VARIABLE } from './job.js';

function urlRefusals(text: string): Refusal[] {
  const key = 'options.attach';
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.search || url.hash) {
    const fix = 'write the URL that `opencode serve` prints, such as http://127.0.0.1:4096';
    return [{ key, message: "is not a server's URL", fix }];
  }
  if (!url.username && !url.password) return [];
  const message = 'holds a login, which would be stored with the run';
  return [{ key, message, fix: `take it out, and set ${PASSWORD_VARIABLE}` }];
}

export function attachedRefusals(url: string, settings: AgentSettings, mock: boolean): Refusal[] {
  const { model, variant, login_file, env = [] } = settings;
  const refusals = urlRefusals(url);
  const refuse = (key: Refusal['key'], message: string, fix: string) => refusals.push({ key, message, fix });
  if (mock) {
    const message = 'an attached server calls its own provider, so a scripted run would be billed as a real one';
    refuse('options.attach', message, 'run without --mock-llm, or without attach');
  }
  if (model !== undefined && !parseModel(model)) {
    refuse('model', 'is not of the form provider/model', 'write it as `opencode models` lists it, or remove it');
  }
  if (model === undefined && variant !== undefined) {
    const message = "cannot be checked against the attached server's default model";
    refuse('variant', message, 'set model too, or remove variant');
  }
  if (login_file) {
    refuse(
      'login_file',
      'an attached server uses its own login',
      'remove login_file, and log in where the server runs',
    );
  }
  const lost = env.filter((name) => name !== PASSWORD_VARIABLE && name !== USERNAME_VARIABLE);
  if (lost.length > 0) {
    const message = `an attached agent has the server's environment, so it would not get ${lost.join(', ')}`;
    refuse('env', message, 'remove them from env, and set them where the server starts');
  }
  return refusals;
}
