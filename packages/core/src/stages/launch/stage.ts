import { join } from 'node:path';
import { projectPrice } from '../../host/pricing.js';
import type { RunSettings } from '../../host/run-context.js';
import type { LaunchContext } from '../../spec/spi/harness.js';
import { messageOf } from '../../system/errors.js';
import { locate } from '../../system/files/workspace.js';
import { userFor } from '../../system/processes/user.js';
import { cleanEnvironment, passedVariables } from '../context/environment.js';
import type { Trial } from '../context/trial.js';
import type { Recorder } from '../events/recorder.js';
import type { LimitGuard } from '../limits/guard.js';
import type { Observation } from '../observe/observer.js';
import { type Watch, watchAgent } from '../observe/watch.js';
import { runAgent } from './agent.js';
import { broken, COMPLETED, type Ending, endingOf } from './ending.js';
import { openEndpoint } from './endpoint.js';
import { installLogin, installSkills, writeLaunchFiles } from './home.js';
import { chownFolders } from './ownership.js';

interface LaunchRequest extends Pick<RunSettings, 'mockLlm' | 'prices'> {
  prompt: string;
  recorder: Recorder;
  guard: LimitGuard;
}

interface Launched {
  ending: Ending;
  /** Set when the agent's system calls were watched. */
  observation?: Observation;
}

/** Fills HOME, asks the adapter for its launch, and runs the agent on the prompt. */
export async function launchAgent(trial: Trial, request: LaunchRequest): Promise<Launched> {
  const { prompt, recorder, guard, mockLlm, prices } = request;
  const { task, harness, folders, installation } = trial;
  if (!installation) return { ending: COMPLETED };
  if (!installation.found) return { ending: broken({ code: 'launch_failed', message: installation.reason }) };

  const { workspace, home, temp } = folders;
  const program = installation.runnablePath ?? installation.path;
  const user = userFor(harness.program(task.agent, task.dir));
  const skillsDir = installSkills(task.skills, home);
  if (task.agent.login_file && harness.loginFile && !mockLlm) {
    installLogin(task.agent.login_file, join(home, harness.loginFile));
  }
  const { endpoint, close } = await openEndpoint(trial, mockLlm, { workspace, skillsDir });
  let restoreOwner: (() => void) | undefined;
  let watch: Watch | undefined;
  let ending: Ending;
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
      mock: trial.mock,
      price: mockLlm?.price ?? projectPrice(prices, task.agent.model),
    };
    const launch = harness.launch(context);
    writeLaunchFiles(launch.files ?? {}, home);
    trial.sandbox.show(launch.readable ?? []);
    restoreOwner = user && chownFolders(folders, user);
    const env = { ...cleanEnvironment(trial), ...passedVariables(trial) };
    const { strace } = trial.sandbox;
    if (strace) watch = watchAgent(trial, { strace, program, launch, env });
    recorder.starting();
    const exit = await runAgent(trial, {
      program,
      launch,
      decoder: harness.decoder?.(context),
      env,
      user,
      recorder,
      guard,
      tracer: watch?.tracer,
    });
    ending = endingOf(exit, recorder);
  } catch (error) {
    ending = broken({
      code: 'launch_failed',
      message: `the ${harness.name} harness could not run: ${messageOf(error)}`,
    });
  } finally {
    await close?.();
    restoreOwner?.();
  }
  return { ending, observation: watch?.close() };
}
