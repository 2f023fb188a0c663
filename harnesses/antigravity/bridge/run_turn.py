"""Runs one turn on the Antigravity SDK, and prints what happens as JSON lines.

The first line of standard input is the request. Another line, or the end of input, stops the turn.
"""

import asyncio
import json
import os
import sys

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
    skills_paths: list[str]
    enabled_tools: list[types.BuiltinTools]
    confine_subagents: bool
    retry: types.RetryConfig | None = None


def emit(kind: str, **fields: object) -> None:
    print(json.dumps({"type": kind, **fields}), flush=True)


async def announce(call: types.ToolCall) -> types.HookResult:
    """A step leaves out most of a call's arguments, and calls every write an edit."""
    trajectory = (call.step_id or "").partition(":")[0]
    emit("call", trajectory_id=trajectory, name=call.name, args=call.args)
    return types.HookResult(allow=True)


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
    return LocalAgentConfig(
        models=[types.ModelTarget(name=request.model, endpoint=request.endpoint), images],
        system_instructions=request.instructions,
        skills_paths=request.skills_paths,
        capabilities=types.CapabilitiesConfig(
            enabled_tools=request.enabled_tools,
            # Policies are shown the wrong arguments for a subagent's calls, so it may not start another.
            max_subagent_depth=1 if request.confine_subagents else None,
        ),
        policies=policies_of(request),
        hooks=[hooks.pre_tool_call_decide(announce)],
        retry_config=request.retry,
    )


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


async def cancel_on_input(stdin: asyncio.StreamReader, conversation: Conversation) -> None:
    await stdin.readline()
    await conversation.cancel()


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
        await conversation.send(request.prompt)
        stop = asyncio.create_task(cancel_on_input(stdin, conversation))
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
        stopped = stop.done()
        stop.cancel()
        emit("end", error=None if stopped else error)


if __name__ == "__main__":
    try:
        asyncio.run(main())
    except types.AntigravityValidationError as refusal:
        emit("end", error=str(refusal))
