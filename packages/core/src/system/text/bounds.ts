// What keeps bench's memory and disk bounded, whatever an agent prints. docs/limits.md states each figure.

export const MIB = 2 ** 20;

/** Standard output and standard error together. */
export const MAX_OUTPUT_BYTES = 512 * MIB;
export const MAX_LINE_BYTES = 8 * MIB;
export const MAX_LINE_VALUES = 100_000;
export const MAX_EVENTS = 200_000;
/** The total size of the lines that started unfinished tool calls, which stay in memory until they end. */
export const MAX_OPEN_CALL_BYTES = 32 * MIB;
export const MAX_TOOL_NAME_LENGTH = 256;
export const MAX_ANSWER_BYTES = 2 * MIB;
