/**
 * All that a plugin may import.
 * @module @bench/core/spi
 */
export { z } from 'zod';
export type {
  Contract,
  ContractField,
  Enforcement,
  HarnessContract,
  PermissionMode,
} from '../spec/contract/contract.js';
export { EMPTY_CONTRACT } from '../spec/contract/contract.js';
export { type McpToolName, mcpTool, parseMcpTool } from '../spec/contract/mcp-names.js';
export type { CanonicalToolName, ToolNameMap } from '../spec/contract/tools.js';
export { CANONICAL_TOOL_NAMES, NO_TOOLS, nativeTools, permittedTools } from '../spec/contract/tools.js';
export type { UserSettings } from '../spec/schema/conversation.js';
export type { JudgeSettings } from '../spec/schema/judge.js';
export type { MockStep, MockToolStep } from '../spec/schema/mock.js';
export type * from '../spec/spi/evaluator.js';
export type * from '../spec/spi/events.js';
export type * from '../spec/spi/harness.js';
export type * from '../spec/spi/history.js';
export type * from '../spec/spi/mock.js';
export type * from '../spec/spi/model-access.js';
export type { Plugin } from '../spec/spi/plugin.js';
export { SPI_VERSION } from '../spec/spi/plugin.js';
export type * from '../spec/spi/sandbox.js';
export type * from '../spec/spi/usage.js';
export type * from '../spec/spi/user.js';
export type { RecordedEvent, ToolCallRecord } from '../spec/stored/events.js';
export type { TestsRecord } from '../spec/stored/result.js';
export { BrokenGraderError } from '../system/errors.js';
export { locate as locateInWorkspace, readText as readWorkspaceText } from '../system/files/workspace.js';
