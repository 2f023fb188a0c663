import type { RecordedEvent } from '../../../spec/stored/events.js';
import { trace } from '../../../system/files/links.js';
import { namesIn } from '../../../system/files/paths.js';
import type { Trial } from '../../context/trial.js';
import { absolute } from './links.js';
import { skillFolders, skillName } from './places.js';

const MAX_PATHS = 100_000;

/** Records the given skills and each tool call's real paths while the agent works, since they may change later. */
export class PathLog {
  /** The skills that the agent was given. */
  skills: string[] = [];
  private readonly seen = new Map<string, string>();

  constructor(private readonly trial: Trial) {}

  /** Called when the workspace is ready, before the agent can add to it. */
  noteSkills(): void {
    const [bundle] = skillFolders(this.trial);
    const names = [...namesIn(bundle).map(skillName), ...this.trial.task.skills.map(({ name }) => name)];
    this.skills = [...new Set(names)].sort();
  }

  add(event: RecordedEvent): void {
    if (event.type !== 'tool_call') return;
    const { outside } = this.trial.sandbox;
    for (const path of event.target.paths ?? []) {
      const real = this.seen.size < MAX_PATHS && trace(outside(absolute(this.trial.folders, path)), outside)?.real;
      if (real) this.seen.set(`${event.ordinal} ${path}`, real);
    }
  }

  /** Where a path of a call led when the call ended. */
  realPathIn(call: number, path: string): string | undefined {
    return this.seen.get(`${call} ${path}`);
  }
}
