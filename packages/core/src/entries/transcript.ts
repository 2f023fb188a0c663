// The shape of a conversation, for bench's own packages. It also runs in a browser. This is not a public interface.

export { type ReadableInput, readableInput } from '../records/transcript/inputs.js';
export { isReadOf, subagentsByCall } from '../records/transcript/links.js';
export { type BareEvent, type CallUsage, type Turn, Turns } from '../records/transcript/turns.js';
export { literally } from '../system/text/literally.js';
