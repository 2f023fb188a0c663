import type { Evaluator } from '../spi/evaluator.js';
import { answerContains } from './answer-contains.js';
import { command } from './command/command.js';
import { fileContains } from './file-contains.js';
import { fileExists } from './file-exists.js';
import { filesUnchanged } from './files-unchanged.js';
import { jsonCheck } from './json-check.js';
import { lintCheck } from './lint/lint-check.js';
import { skillUsed } from './skill-used.js';
import { syntaxCheck } from './syntax/syntax-check.js';
import { toolCalled } from './tool-called.js';
import { traceValidator } from './trace-validator.js';

export const builtInEvaluators: readonly Evaluator[] = [
  answerContains,
  command,
  fileContains,
  fileExists,
  filesUnchanged,
  jsonCheck,
  lintCheck,
  skillUsed,
  syntaxCheck,
  toolCalled,
  traceValidator,
];
