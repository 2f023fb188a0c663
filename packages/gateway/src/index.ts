// Knows providers' formats and networks, and nothing of tasks or trials. This is not a public interface.
export { type Blame, blameOf, type Fault } from './model/blame.js';
export { Gateway, type ModelCall } from './model/gateway.js';
export { providerSource } from './model/provider.js';
export type { Source } from './model/source.js';
export { type Address, addressOf, covers, isLoopback, parseRule, showAddress } from './network/hosts.js';
export { Outbound } from './network/outbound.js';
export { FilteringProxy, splice } from './network/proxy.js';
export { readRecording } from './recording/reader.js';
export { Replay } from './recording/replay.js';
export { RecordingWriter } from './recording/writer.js';
export type { ModelFailure } from './wires/wire.js';
