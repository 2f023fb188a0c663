// Writes the tables of docs/harness-parity.md from the adapters; with --check, fails where it would change them.
import { readFileSync, writeFileSync } from 'node:fs';
import { contractOf, PERMISSION_MODES } from '@bench/core/plan';
import { CANONICAL_TOOL_NAMES, type Contract, type ContractField, EMPTY_CONTRACT, type Harness } from '@bench/core/spi';
import { markdownTable } from 'markdown-table';
import { builtInPlugins } from '../packages/cli/src/project/plugins.js';

const PAGE = 'docs/harness-parity.md';
const MARK = '<!-- All below is written by `pnpm parity-table`. -->';
const REPORTS = ['cooperative_stop', 'reports_steps', 'reports_usage', 'reports_cost'] as const;

/** Options under which a harness has another contract. */
const NARROWER: Record<string, Record<string, unknown>> = { opencode: { attach: 'http://127.0.0.1:4096' } };

/** For a harness whose options choose the agent, those of an agent that it is tested on. */
const TESTED_ON: Record<string, { run: string[] }> = { acp: { run: ['gemini', '--acp'] } };

interface Column {
  title: string;
  version: string;
  contract: Contract;
}

function columnsOf(harness: Harness): Column[] {
  const tested = TESTED_ON[harness.name];
  const program = harness.program({ harness: harness.name, options: harness.options.parse(tested ?? {}) }, '.');
  const column = { title: code(harness.name), version: program?.testedVersion ?? '', contract: contractOf(harness) };
  if (tested) {
    const title = `${column.title} with ${code(tested.run[0] ?? '')}`;
    return [
      { ...column, version: '' },
      { ...column, title, contract: contractOf(harness, tested) },
    ];
  }
  const options = NARROWER[harness.name];
  const contract = options && contractOf(harness, harness.options.parse(options));
  if (!contract) return [column];
  return [column, { ...column, title: `${column.title} with ${Object.keys(options).map(code)}`, contract }];
}

const isField = (cell: string): cell is ContractField => Reflect.get(EMPTY_CONTRACT, cell) === 'unsupported';
const code = (text: string): string => `\`${text}\``;
const yes = (holds: boolean): string => (holds ? 'yes' : 'no');

function contractTable(columns: Column[]): string {
  const row = (title: string, cell: (contract: Contract) => string): string[] => [
    title,
    ...columns.map(({ contract }) => cell(contract)),
  ];
  const kept = (holds: boolean): string => (holds ? 'enforced' : 'refused');
  return markdownTable([
    ['', ...columns.map(({ title }) => title)],
    ['tested version', ...columns.map(({ version }) => version)],
    ...Object.keys(EMPTY_CONTRACT)
      .filter(isField)
      .map((field) => row(code(field), (it) => kept(it[field] === 'enforced'))),
    ...PERMISSION_MODES.map((mode) => row(`mode ${code(mode)}`, (it) => kept(it.permission_modes.includes(mode)))),
    row('a system prompt', (it) => (it.system_prompt_mode ? `${it.system_prompt_mode}s` : '')),
    ...REPORTS.map((flag) => row(code(flag), (it) => yes(it[flag]))),
  ]);
}

function toolTable(harnesses: Harness[]): string {
  return markdownTable([
    ['', ...harnesses.map(({ name }) => code(name))],
    ...CANONICAL_TOOL_NAMES.map((name) => [name, ...harnesses.map(({ tools }) => tools[name].map(code).join(', '))]),
  ]);
}

const agents = builtInPlugins
  .flatMap((plugin) => plugin.harnesses ?? [])
  .filter((harness) => harness.mock ?? harness.mockFor)
  .sort((a, b) => (a.name < b.name ? -1 : 1));
const before = readFileSync(PAGE, 'utf8');
const after = `${before.split(MARK)[0]}${MARK}

## Contracts

${contractTable(agents.flatMap(columnsOf))}

## Tools

${toolTable(agents.filter(({ mock }) => mock))}
`;

if (!process.argv.includes('--check')) writeFileSync(PAGE, after);
else if (after !== before) {
  console.error(`${PAGE} differs from the adapters: run pnpm parity-table`);
  process.exitCode = 1;
}
