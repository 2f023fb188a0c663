// Runs one trial from a program: the real Pi, with the scripted model. Usage: node run.mjs [RESULTS_DIR]
import { runTrial } from '@bench/core';
import pi from '@bench/harness-pi';
import { scriptedModel } from '@bench/mock-model';

const result = await runTrial({
  task: {
    id: 'greeting',
    prompt: 'Write "hello" to greeting.txt.',
    agent: { harness: 'pi', allowed_tools: ['Read', 'Write'] },
    evaluation: [{ name: 'file_exists', params: { expected_files: ['greeting.txt'] } }],
    mock: [{ tool: 'Write', input: { path: 'greeting.txt', content: 'hello' } }, { say: 'Written.' }],
  },
  plugins: [pi],
  mockLlm: scriptedModel,
  resultsDir: process.argv[2],
  signal: AbortSignal.timeout(120_000),
});

console.log(result.outcome, JSON.stringify(result.metrics.tool_counts));
