import { type Command, Option } from 'commander';
import { type OutputFlags, withOutputFlags } from '../../flags/flags.js';
import { count, text } from '../../flags/values.js';

export interface MineFlags extends OutputFlags {
  out: string;
  run?: string;
  prepare?: string | false;
  since?: string;
  limit?: number;
  commits?: string[];
  judge: boolean;
  workspacesDir?: string;
}

const list = (value: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...value.split(',').map((name) => text(name.trim())),
];

export function declareMine(program: Command): Command {
  const command = program
    .command('mine')
    .description("make tasks from a git repository's history")
    .argument('<repo>', 'the top folder of the repository, which is only read', text)
    .requiredOption('--out <dir>', 'the folder to write the tasks to, or to go on in', text)
    .option('--limit <n>', 'stop when there are this many tasks', count)
    .option('--since <when>', 'a date such as 2025-01-31, an age such as "6 months", or a commit', text)
    .addOption(new Option('--commits <a,b>', 'only these commits').argParser(list).conflicts('since'))
    .option('--run <command>', "runs the tests (default: from the repository's files)", text)
    .option('--prepare <command>', "installs the dependencies (default: from the repository's files)", text)
    .option('--no-prepare', 'install nothing')
    .option('--no-judge', "keep the commits' messages as prompts, though bench.yaml has a judge")
    .option('--workspaces-dir <dir>', 'where workspaces are made', text);
  return withOutputFlags(command);
}
