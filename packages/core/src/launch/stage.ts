import { join } from 'node:path';
import { messageOf } from '../errors.js';
import type { Recorder } from '../events/recorder.js';
import { projectPrice } from '../host/pricing.js';
import { userFor } from '../host/user.js';
import { type Watch, watchAgent } from '../observe/watch.js';
import type { LaunchContext } from '../spi/harness.js';
import type { Trial } from '../trial/trial.js';
import { locate } from '../workspace/files.js';
import { runAgent } from './agent.js';
import { broken, COMPLETED, type Ending, endingOf } from './ending.js';
import { openEndpoint } from './endpoint.js';
import { cleanEnvironment, passedVariables } from './environment.js';
import { installLogin, installSkills, writeLaunchFiles } from './home.js';
import { lendFolders } from './ownership.js';

/** Furnishes HOME, asks the adapter for its launch, and runs the agent on the prompt. */
export async function launchAgent(trial: Trial, prompt: string, recorder: Recorder): Promise<Ending> {
  const { host, task, harness, folders, installation } = trial;
  if (!installation) return COMPLETED;
  if (!installation.found) return broken({ code: 'launch_failed', message: installation.reason });

  const { workspace, home, temp } = folders;
  const program = installation.standIn ?? installation.path;
  const user = userFor(harness.program(task.agent, task.dir));
  const skillsDir = installSkills(task.skills, home);
  if (task.agent.login_file && harness.loginFile && !host.mockLlm) {
    installLogin(task.agent.login_file, join(home, harness.loginFile));
  }
  const { endpoint, close } = await openEndpoint(trial, { workspace, skillsDir });
  let takeFoldersBack: (() => void) | undefined;
  let watch: Watch | undefined;
  try {
    const context: LaunchContext = {
      prompt,
      input: task.input,
      settings: endpoint?.scripted ? { ...task.agent, model: harness.mock?.model } : task.agent,
      trial: trial.identity,
      program,
      taskDir: task.dir,
      workspace,
      home,
      temp,
      skillsDir,
      instructionsFile: locate(workspace, 'AGENTS.md'),
      endpoint,
      mock: Boolean(host.mockLlm),
      price: host.mockLlm?.price ?? projectPrice(host.prices, task.agent.model),
    };
    const launch = harness.launch(context);
    writeLaunchFiles(launch.files ?? {}, home);
    trial.enclosure.show(launch.readable ?? []);
    takeFoldersBack = user && lendFolders(folders, user);
    const env = { ...cleanEnvironment(trial), ...passedVariables(host, task, harness) };
    const { strace } = trial.enclosure;
    if (strace) watch = watchAgent(trial, { strace, program, launch, env });
    recorder.starting();
    const exit = await runAgent(trial, {
      program,
      launch,
      decoder: harness.decoder?.(context),
      env,
      user,
      recorder,
      tracer: watch?.tracer,
    });
    return endingOf(exit, recorder);
  } catch (error) {
    return broken({ code: 'launch_failed', message: `the ${harness.name} harness could not run: ${messageOf(error)}` });
  } finally {
    await close?.();
    takeFoldersBack?.();
    watch?.close();
  }
}
