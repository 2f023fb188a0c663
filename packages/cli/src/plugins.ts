// The one place that names the plugins of this repository.
import type { Plugin } from '@bench/core/spi';
import antigravity from '@bench/harness-antigravity';
import claudeCode from '@bench/harness-claude-code';
import codex from '@bench/harness-codex';
import command from '@bench/harness-command';
import callable from '@bench/harness-function';
import message from '@bench/harness-message';
import none from '@bench/harness-none';
import opencode from '@bench/harness-opencode';
import pi from '@bench/harness-pi';

/** `bench init` picks the first agent among these that is installed. */
export const builtInPlugins: readonly Plugin[] = [
  pi,
  opencode,
  claudeCode,
  codex,
  antigravity,
  command,
  callable,
  message,
  none,
];
