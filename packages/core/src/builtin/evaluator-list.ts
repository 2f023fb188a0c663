import type { Evaluator } from '../spec/spi/evaluator.js';
import { answerContains } from './evaluators/answer-contains.js';
import { command } from './evaluators/command/command.js';
import { fileContains } from './evaluators/file-contains.js';
import { fileExists } from './evaluators/file-exists.js';
import { filesUnchanged } from './evaluators/files-unchanged.js';
import { jsonCheck } from './evaluators/json-check.js';
import { lintCheck } from './evaluators/lint/lint-check.js';
import { skillUsed } from './evaluators/skill-used.js';
import { syntaxCheck } from './evaluators/syntax/syntax-check.js';
import { toolCalled } from './evaluators/tool-called.js';
import { traceValidator } from './evaluators/trace-validator.js';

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
