/** The closed vocabulary in which tasks name tools, whatever the harness. `Task` is an alias of `Agent`. */
export const CANONICAL_TOOL_NAMES = [
  'Agent',
  'Bash',
  'Edit',
  'Glob',
  'Grep',
  'NotebookEdit',
  'Read',
  'Skill',
  'Task',
  'TodoWrite',
  'ToolSearch',
  'WebFetch',
  'WebSearch',
  'Write',
] as const;

export type CanonicalToolName = (typeof CANONICAL_TOOL_NAMES)[number];

/** Every canonical name with the harness's own tools for it: `[]` where it has none. */
export type ToolNameMap = Readonly<Record<CanonicalToolName, readonly string[]>>;

/** The map of a harness that has no tools. Spread it, and name those that yours has. */
export const NO_TOOLS: ToolNameMap = {
  Agent: [],
  Bash: [],
  Edit: [],
  Glob: [],
  Grep: [],
  NotebookEdit: [],
  Read: [],
  Skill: [],
  Task: [],
  TodoWrite: [],
  ToolSearch: [],
  WebFetch: [],
  WebSearch: [],
  Write: [],
};

export function isCanonicalTool(name: string): name is CanonicalToolName {
  return CANONICAL_TOOL_NAMES.some((canonical) => canonical === name);
}

export function withoutAlias(name: string): string {
  return name === 'Task' ? 'Agent' : name;
}

/** The harness's own names for a list of tools. A name outside the vocabulary is native already. */
export function nativeTools(map: ToolNameMap, names: readonly string[]): string[] {
  return [...new Set(names.flatMap((name) => (isCanonicalTool(name) ? map[name] : [name])))];
}

/** The canonical name of a harness's own tool. A tool that is not in the map keeps its native name. */
export function canonicalTool(map: ToolNameMap, native: string): string {
  return CANONICAL_TOOL_NAMES.find((name) => map[name].includes(native)) ?? native;
}

/** Those of the `native` tools that the settings' two lists leave the agent. */
export function permittedTools(
  map: ToolNameMap,
  lists: { allowed_tools?: string[]; disallowed_tools?: string[] },
  native: readonly string[],
): string[] {
  const allowed = lists.allowed_tools ? nativeTools(map, lists.allowed_tools) : native;
  const denied = nativeTools(map, lists.disallowed_tools ?? []);
  return native.filter((name) => allowed.includes(name) && !denied.includes(name));
}
