import type { Check } from './check.js';
import { checkCommands } from './commands.js';
import { checkContainer, checkGraderPaths } from './container.js';
import { checkContract, checkLoginFile } from './contract.js';
import { checkConversation } from './conversation.js';
import { checkJudging } from './judging.js';
import { checkLimits } from './limits.js';
import { checkMockScript } from './mock-script.js';
import { checkRefusals } from './refusals.js';
import { checkObserve, checkSandbox } from './sandbox.js';
import { checkToolNames } from './tool-names.js';

/** The checks that each task must pass under each arm, once its settings are merged. */
export const CHECKS: readonly Check[] = [
  checkContract,
  checkConversation,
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
