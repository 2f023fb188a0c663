import { isAbsolute } from 'node:path';
import picomatch from 'picomatch';
import type { ToolCallRecord } from '../../../spec/stored/events.js';
import { containsPath } from '../../../system/files/links.js';
import { statOf } from '../../../system/files/text.js';
import type { Trial } from '../../context/trial.js';
import type { Ledger } from './ledger.js';
import { absolute } from './links.js';
import type { PathLog } from './path-log.js';
import type { Reach, Touch } from './reach.js';

/** What one audit works with. */
export interface Audit {
  trial: Trial;
  pathLog: PathLog;
  ledger: Ledger;
  reach: Reach;
  /** Whether what the shell's processes opened was recorded. */
  traced: boolean;
}

/** A subagent's reads are calls of their own. */
const READ_NO_FILE = ['Agent', 'TodoWrite', 'ToolSearch', 'WebSearch'];

/** Judges a call to one of the harness's own tools. */
export function judgeToolCall(audit: Audit, call: ToolCallRecord): void {
  const { ledger, reach, trial } = audit;
  const { name, status, target, ordinal } = call;
  const failed = status === 'error' || status === 'refused';
  const unsure = (why: string): void => ledger.doubt(`Call ${ordinal} (${name}) ${why}.`);
  const touch: Touch = { by: name, call: ordinal, outcome: failed ? 'failed' : 'tried', unsure };

  if (name === 'Skill') {
    if (!failed && target.skill) ledger.skillsRead.add(target.skill);
  } else if (name === 'WebFetch') {
    if (!failed && /"\s*file:/i.test(JSON.stringify(call.input))) unsure('fetches a file of this machine');
  } else if (['Read', 'Grep', 'Glob', 'Edit', 'NotebookEdit', 'Write'].includes(name)) {
    if (!target.paths && !failed) unsure('does not say which path it touched');
    for (const written of target.paths ?? []) {
      const seen = audit.pathLog.realPathIn(ordinal, written);
      const named = reach.links.resolve(absolute(trial.folders, written));
      for (const path of new Set([seen ?? named, named])) judgePath(audit, call, path, touch, path === seen);
    }
  } else if (!READ_NO_FILE.includes(name) && status !== 'refused' && !(failed && call.input === null)) {
    unsure('is to a tool whose reads bench does not know');
  }
}

function judgePath(audit: Audit, call: ToolCallRecord, path: string, touch: Touch, wasThere: boolean): void {
  const { reach, traced } = audit;
  const { glob } = call.target;
  const completed = call.status === 'completed';
  if (call.name === 'Read') {
    if (completed && !wasThere && reach.places.isOwn(path) && !statOf(path)) {
      touch.unsure(`read ${path}, which is gone and may have been a link`);
    }
    reach.path(path, completed ? { ...touch, outcome: 'done' } : touch);
  } else if (call.name === 'Grep') {
    reach.tree(path, touch, { globs: glob ? [glob] : [] });
    mindLinksUnder(audit, path, touch);
  } else if (call.name === 'Glob') {
    if (glob === undefined) {
      reach.path(path, touch, true);
      return;
    }
    const { base, glob: rest } = picomatch.scan(glob);
    if (rest.includes('..')) touch.unsure('has a pattern that leaves its folder');
    const start = isAbsolute(base) ? base : `${path}/${base}`;
    reach.tree(start, touch, { listing: true, globs: rest ? [rest] : [] });
  } else {
    // An edit matches what is in the file, and shows the lines around it.
    if (call.name !== 'Write' && !reach.places.isOwn(path)) reach.path(path, touch);
    if (!traced && completed && reach.places.steersCommands(path)) touch.unsure(`changes ${path}, which commands obey`);
  }
}

/** Some harnesses' searches follow links, and some do not. */
function mindLinksUnder({ reach }: Audit, folder: string, touch: Touch): void {
  if (touch.outcome === 'failed') return;
  for (const link of reach.links.made.keys()) {
    if (containsPath(folder, link)) reach.tree(link, { ...touch, outcome: 'perhaps' });
  }
}
