import { readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { type ModelCall, steadyRequest } from '@bench/gateway';
import { parse } from 'yaml';
import { projectFilesAmong, skillNameOf } from '../../spec/contract/project-files.js';
import type { Received } from '../../spec/stored/received.js';
import { textsIn, valueAt } from '../../system/data/key-path.js';
import { orUndefined } from '../../system/errors.js';
import { pathIn, readable } from '../../system/files/manifest.js';
import { textOrEmpty } from '../../system/files/text.js';
import { readText } from '../../system/files/workspace.js';
import { sha256 } from '../../system/text/digest.js';
import type { Trial } from '../context/trial.js';
import type { ServedTool } from '../services/mcp.js';
import { holdsPhrases, openingPhrase, phrasesOf } from './phrases.js';

const DIGEST_LENGTH = 16;

type Given = Received['instructions'][number]['given'];

/** Something to look for in the requests. */
interface Sought {
  name: string;
  phrases: string[];
  given: Given;
}

const sought = (name: string, phrases: string[]): Sought => ({ name, phrases, given: null });

/** A skill is offered by its description, and used when its text follows. */
function soughtSkill(folder: string, text: string): { offer: Sought; body: Sought } {
  const matter = /^---\r?\n(.*?)\n---/s.exec(text)?.[1] ?? '';
  const description = orUndefined(() => valueAt(parse(matter, { logLevel: 'silent' }), ['description']));
  const phrase = typeof description === 'string' && openingPhrase(description);
  return { offer: sought(folder, [phrase || folder]), body: sought(folder, phrasesOf(text)) };
}

/** Finds which of a trial's instruction files, skills and MCP tools stand in the requests that pass the gateway. */
export class Receipts {
  private readonly instructions: Sought[] = [];
  private readonly skills: ReturnType<typeof soughtSkill>[];
  private tools: (Sought & { tool: ServedTool })[] | undefined;
  /** Digests of the texts that have been searched, since each request repeats those before it. */
  private readonly searched = new Set<string>();
  private firstRequest: string | undefined;
  private hasStarted = false;

  /**
   * @param paths those of the workspace as the agent is given it
   * @param served filled by the time of the first model call
   */
  constructor(
    private readonly trial: Trial,
    paths: Iterable<string>,
    private readonly served: readonly ServedTool[],
  ) {
    this.skills = trial.task.skills.map(({ name, dir }) => soughtSkill(name, textOrEmpty(join(dir, 'SKILL.md'))));
    const { workspace } = trial.folders;
    const targetOf = (path: string) => orUndefined(() => readlinkSync(pathIn(workspace, path), 'latin1'));
    for (const path of [...projectFilesAmong([...paths], targetOf).keys()].map(readable)) {
      const text = orUndefined(() => readText(workspace, path)) ?? '';
      const [skill, phrases] = [skillNameOf(path), phrasesOf(text)];
      if (!skill && phrases.length > 0) this.instructions.push(sought(path, phrases));
      if (skill && !this.skills.some(({ offer }) => offer.name === skill)) this.skills.push(soughtSkill(skill, text));
    }
  }

  add({ request }: ModelCall): void {
    this.tools ??= this.served
      .filter(({ isOffered }) => isOffered)
      .map((tool) => ({ ...sought(tool.name, [openingPhrase(tool.description) || tool.nativeName]), tool }));
    // A harness may make a side call first, as to choose a model. The agent's own is the first that offers tools.
    const isStart = !this.hasStarted && request.prompt.replies === 0 && !request.prompt.continues;
    this.hasStarted ||= !isStart || request.bytes.includes('tools"');
    if (isStart) this.firstRequest = this.digestOf(steadyRequest(request));

    const skills = this.skills.flatMap(({ offer, body }) => [offer, body]);
    const pending = [...this.instructions, ...skills, ...this.tools].filter(({ given }) => !given);
    if (pending.length === 0) return;
    const text = textsIn(JSON.parse(request.bytes.toString()))
      .filter((each) => this.isNew(each))
      .join('\n');
    for (const item of pending) if (holdsPhrases(text, item.phrases)) item.given = isStart ? 'at_start' : 'later';
  }

  /** Undefined when no model call passed the gateway. */
  record(): Received | undefined {
    if (!this.firstRequest) return undefined;
    return this.trial.redactor.data({
      first_request: this.firstRequest,
      instructions: this.instructions.map(({ name, given }) => ({ name, given })),
      skills: this.skills.map(({ offer: { name, given }, body }) => ({ name, given, used: body.given !== null })),
      mcp_tools: (this.tools ?? []).map(({ name, given, tool }) => ({ name, given, used: tool.wasCalled })),
    });
  }

  private isNew(text: string): boolean {
    const digest = sha256(text);
    return !this.searched.has(digest) && Boolean(this.searched.add(digest));
  }

  private digestOf(request: string): string {
    const { task, folders, identity } = this.trial;
    const ownWords = [folders.store, folders.root, task.dir, task.policy.root, identity.id, `:${identity.port}`];
    const own = ownWords.reduce((text: string, word) => (word ? text.replaceAll(word, '') : text), request);
    // A date in the prompt has been masked, and the scripted model stands in for any.
    return sha256(JSON.stringify([own, task.prompt, task.agent.model])).slice(0, DIGEST_LENGTH);
  }
}
