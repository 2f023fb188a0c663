import type { Check } from './check.js';
import { checkCommands } from './commands.js';
import { checkContainer, checkGraderPaths } from './container.js';
import { checkContract } from './contract.js';
import { checkJudging } from './judging.js';
import { checkLimits } from './limits.js';
import { checkLoginFile } from './login-file.js';
import { checkMockScript } from './mock-script.js';
import { checkObserve } from './observe.js';
import { checkRefusals } from './refusals.js';
import { checkSandbox } from './sandbox.js';
import { checkToolNames } from './tool-names.js';

/** The checks that each task must pass under each arm, once its settings are merged. */
export const CHECKS: readonly Check[] = [
  checkContract,
  checkToolNames,
  checkRefusals,
  checkLoginFile,
  checkMockScript,
  checkCommands,
  checkLimits,
  checkSandbox,
  checkContainer,
  checkGraderPaths,
  checkJudging,
  checkObserve,
];
