"""Runs an agent on the Antigravity SDK, and prints what happens as JSON lines.

The first line of standard input is the request. After a turn has ended, a line with a JSON string is the next message.
Any other line, or the end of input, stops the agent.
"""

import asyncio
import json
import os
import sys
from typing import Any

from google.antigravity import Agent, LocalAgentConfig, models, types
from google.antigravity.conversation.conversation import Conversation
from google.antigravity.hooks import hooks, policy
from pydantic import BaseModel, ConfigDict


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")

    prompt: str
    model: str
    endpoint: types.GeminiAPIEndpoint
    instructions: str | None = None
    rule_files: list[str]
    skills_paths: list[str]
    mcp_servers: list[types.McpStreamableHttpServer]
    enabled_tools: list[types.BuiltinTools]
    confine_subagents: bool
    retry: types.RetryConfig | None = None


class Config(LocalAgentConfig):
    """The SDK's agent program loads a workspace's rules when it is given file names, which the SDK has no field for."""

    rule_files: tuple[str, ...] = ()

    def create_strategy(self, *, tool_runner: object, hook_runner: object) -> Any:  # noqa: ANN401
        strategy: Any = super().create_strategy(tool_runner=tool_runner, hook_runner=hook_runner)
        build = strategy._build_harness_config

        def build_with_rules() -> object:
            config = build()
            config.rules_config.filenames.extend(self.rule_files)
            return config

        if self.rule_files:
            strategy._build_harness_config = build_with_rules
        return strategy


def emit(kind: str, **fields: object) -> None:
    print(json.dumps({"type": kind, **fields}), flush=True)


def trajectory_of(step_id: str | None) -> str:
    return (step_id or "").partition(":")[0]


async def announce(call: types.ToolCall) -> types.HookResult:
    """A step leaves out most of a call's arguments, and calls every write an edit."""
    trajectory = trajectory_of(call.step_id)
    emit("call", trajectory_id=trajectory, name=call.name, args=call.args, server_name=call.server_name)
    return types.HookResult(allow=True)


async def report_result(result: types.ToolResult) -> None:
    """A step leaves out what an MCP tool returned. The hook counts steps in another way, so it cannot name the step."""
    if result.server_name and not result.error:
        tool = {"name": result.name, "server_name": result.server_name}
        emit("result", trajectory_id=trajectory_of(result.step_id), **tool, output=result.result or "")


def is_copy_of_parent(subagent: object) -> bool:
    return (
        isinstance(subagent, dict)
        and subagent.keys() <= {"TypeName", "Role", "Prompt", "Model", "Workspace"}
        and subagent.get("TypeName") == "self"
        and subagent.get("Workspace", "inherit") == "inherit"
    )


def escapes_limits(call: types.ToolCall) -> bool:
    """In 0.1.22 only `self` keeps its parent's tools. One that the model defines skips the policies too."""
    subagents = call.args.get("Subagents")
    return not (isinstance(subagents, list) and all(map(is_copy_of_parent, subagents)))


def policies_of(request: Request) -> list[policy.Policy]:
    # A tool that is not enabled is hidden from the model already. Denying it is a second lock.
    rules = [policy.deny(tool.value) for tool in types.BuiltinTools if tool not in request.enabled_tools]
    if request.confine_subagents:
        reason = "Denied by policy: only the subagent `self` may be invoked, in the inherited workspace."
        rules.append(policy.deny(types.BuiltinTools.INVOKE_SUBAGENT.value, when=escapes_limits, reason=reason))
    return [*rules, policy.allow_all()]


def config_of(request: Request) -> LocalAgentConfig:
    # Left to its default, the image model would go to Google whatever the endpoint.
    images = types.ModelTarget(
        name=models.DEFAULT_IMAGE_GENERATION_MODEL,
        types=[types.ModelType.IMAGE],
        endpoint=request.endpoint.model_copy(update={"options": None}),
    )
    config = Config(
        models=[types.ModelTarget(name=request.model, endpoint=request.endpoint), images],
        system_instructions=request.instructions,
        skills_paths=request.skills_paths,
        mcp_servers=[*request.mcp_servers],
        capabilities=types.CapabilitiesConfig(
            enabled_tools=request.enabled_tools,
            # Policies are shown the wrong arguments for a subagent's calls, so it may not start another.
            max_subagent_depth=1 if request.confine_subagents else None,
        ),
        policies=policies_of(request),
        hooks=[hooks.pre_tool_call_decide(announce), hooks.post_tool_call(report_result)],
        retry_config=request.retry,
    )
    # The constructor drops a keyword that it does not know.
    config.rule_files = tuple(request.rule_files)
    return config


def watch_usage(conversation: Conversation) -> None:
    """Reports each model call's usage in its place among the steps.

    The SDK offers only running totals, in which two quick calls merge into one, so this reaches into its reader.
    """
    processor = conversation.connection._processor  # type: ignore[attr-defined]
    process_event = processor.process_event
    reported: dict[str, types.UsageMetadata] = {}

    async def process_and_report(event: object) -> None:
        await process_event(event)
        for trajectory, total in conversation.trajectory_usages.items():
            if reported.get(trajectory) != total:
                reported[trajectory] = total
                emit("usage", trajectory_id=trajectory, total=total.model_dump(mode="json", exclude_none=True))
        # Lets `relay` print this event's step before the next event is read.
        await asyncio.sleep(0)

    processor.process_event = process_and_report


async def relay(conversation: Conversation) -> None:
    async for step in conversation.receive_steps():
        # Each update of a message repeats all of its text so far.
        growing = step.status == types.StepStatus.ACTIVE
        omitted = {"content_delta", "thinking_delta", *(("content", "thinking") if growing else ())}
        emit("step", step=step.model_dump(mode="json", exclude_none=True, exclude=omitted))


async def cancel_on(line: asyncio.Task[bytes], conversation: Conversation) -> None:
    await asyncio.shield(line)
    await conversation.cancel()


async def answer(message: str, conversation: Conversation, stdin: asyncio.StreamReader) -> str | None:
    """Runs one turn, and returns the next message if one comes."""
    await conversation.send(message)
    line = asyncio.create_task(stdin.readline())
    stop = asyncio.create_task(cancel_on(line, conversation))
    error = None
    try:
        await relay(conversation)
        if not conversation.is_idle:
            error = "Antigravity closed the connection in the middle of the turn."
    except (
        types.AntigravityCancelledError,
        types.AntigravityConnectionError,
        types.AntigravityExecutionError,
    ) as cause:
        error = str(cause)
    stop.cancel()
    emit("end", error=None if line.done() else error)
    text = await line
    return str(json.loads(text)) if text.startswith(b'"') else None


async def main() -> None:
    stdin = asyncio.StreamReader(limit=sys.maxsize)
    await asyncio.get_running_loop().connect_read_pipe(lambda: asyncio.StreamReaderProtocol(stdin), sys.stdin)
    request = Request.model_validate_json(await stdin.readline())

    # The SDK checks this only where the base URL is Google's own.
    if not (request.endpoint.api_key or os.environ.get("GEMINI_API_KEY")):
        raise types.AntigravityValidationError("A Gemini API key is required. Set GEMINI_API_KEY.")
    async with Agent(config_of(request)) as agent:
        conversation = agent.conversation
        watch_usage(conversation)
        emit("ready", model=request.model)
        message: str | None = request.prompt
        while message is not None:
            message = await answer(message, conversation, stdin)


if __name__ == "__main__":
    try:
        asyncio.run(main())
    except types.AntigravityValidationError as refusal:
        emit("end", error=str(refusal))
