import { isAbsolute } from 'node:path';
import picomatch from 'picomatch';
import type { ToolCallRecord } from '../../../spec/stored/events.js';
import { containsPath, statOf } from '../../../system/files/paths.js';
import type { Trial } from '../../context/trial.js';
import type { Findings } from './findings.js';
import { absolute } from './links.js';
import type { PathLog } from './path-log.js';
import type { FileAccess, ReadTracker } from './tracker.js';

/** The state of one read audit. */
export interface Audit {
  trial: Trial;
  pathLog: PathLog;
  findings: Findings;
  tracker: ReadTracker;
}

/** Tools that read no file. `Agent` is one, since a subagent's reads are reported as separate calls. */
const READ_NO_FILE = ['Agent', 'TodoWrite', 'ToolSearch'];

/** Judges a call to one of the harness's own tools. */
export function judgeToolCall(audit: Audit, call: ToolCallRecord): void {
  const { findings, tracker, trial } = audit;
  const { name, status, target, ordinal } = call;
  const failed = status === 'error' || status === 'refused';
  const unsure = (why: string): void => findings.mayHaveRead(`Call ${ordinal} (${name}) ${why}.`);
  const access: FileAccess = { by: name, call: ordinal, outcome: failed ? 'failed' : 'tried', unsure };

  if (name === 'Skill') {
    if (!failed && target.skill) findings.skillsRead.add(target.skill);
  } else if (name === 'WebFetch' || name === 'WebSearch') {
    if (!failed) findings.mayHaveFetched(`Call ${ordinal} (${name}) used the web`);
    if (!failed && /"\s*file:/i.test(JSON.stringify(call.input))) unsure('fetches a file of this machine');
  } else if (['Read', 'Grep', 'Glob', 'Edit', 'NotebookEdit', 'Write'].includes(name)) {
    if (!target.paths && !failed) unsure('does not say which path it touched');
    for (const written of target.paths ?? []) {
      const seen = audit.pathLog.realPathIn(ordinal, written);
      const named = tracker.links.resolve(absolute(trial.folders, written));
      for (const path of new Set([seen ?? named, named])) judgePath(audit, call, path, access, path === seen);
    }
  } else if (!READ_NO_FILE.includes(name) && status !== 'refused' && !(failed && call.input === null)) {
    unsure('is to a tool whose reads bench does not know');
    findings.mayHaveFetched(`Call ${ordinal} (${name}) is to a tool that bench does not know`);
  }
}

function judgePath(audit: Audit, call: ToolCallRecord, path: string, access: FileAccess, wasThere: boolean): void {
  const { tracker } = audit;
  const { glob } = call.target;
  const completed = call.status === 'completed';
  if (call.name === 'Read') {
    if (completed && !wasThere && tracker.places.isOwn(path) && !statOf(path)) {
      access.unsure(`read ${path}, which is gone and may have been a link`);
    }
    tracker.path(path, completed ? { ...access, outcome: 'done' } : access);
  } else if (call.name === 'Grep') {
    tracker.tree(path, access, { globs: glob ? [glob] : [] });
    checkLinksUnder(audit, path, access);
  } else if (call.name === 'Glob') {
    if (glob === undefined) {
      tracker.path(path, access, true);
      return;
    }
    const { base, glob: rest } = picomatch.scan(glob);
    if (rest.includes('..')) access.unsure('has a pattern that leaves its folder');
    const start = isAbsolute(base) ? base : `${path}/${base}`;
    tracker.tree(start, access, { listing: true, globs: rest ? [rest] : [] });
  } else if (call.name !== 'Write' && !tracker.places.isOwn(path)) {
    // An edit matches what is in the file, and shows the lines around it.
    tracker.path(path, access);
  }
}

/** Some harnesses' searches follow links, and some do not. */
function checkLinksUnder({ tracker }: Audit, folder: string, access: FileAccess): void {
  if (access.outcome === 'failed') return;
  for (const link of tracker.links.made.keys()) {
    if (containsPath(folder, link)) tracker.tree(link, { ...access, outcome: 'perhaps' });
  }
}
