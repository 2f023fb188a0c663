import type { Command } from 'commander';
import { withOutputFlags } from '../../flags/flags.js';

export function declareConfig(program: Command): Command {
  return withOutputFlags(program.command('config')).description("show the project's settings and where each was set");
}
