import type { HistorySink } from '@bench/core/spi';
import { type Options, optionsSchema } from './options.js';
import { withSession } from './session.js';
import { readTrends } from './trends.js';
import { writeRuns } from './write.js';

export const sink: Required<HistorySink<Options>> = {
  name: 'neo4j',
  options: optionsSchema,
  write: (runs, context) => withSession(context, (session) => writeRuns(session, context.options.project, runs)),
  trends: (query, context) => withSession(context, (session) => readTrends(session, context.options.project, query)),
};
