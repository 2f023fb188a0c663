import type { Evaluator } from '../spi/evaluator.js';
import { answerContains } from './answer-contains.js';
import { command } from './command.js';
import { fileExists } from './file-exists.js';
import { toolCalled } from './tool-called.js';

export const builtInEvaluators: readonly Evaluator[] = [answerContains, command, fileExists, toolCalled];
