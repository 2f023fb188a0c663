// What the built CLI ran, as record.cjs saved it, in terms of the source.
import { readdirSync, readFileSync } from 'node:fs';
import type { Profiler } from 'node:inspector';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { mergeScriptCovs } from '@bcoe/v8-coverage';
import { convert } from 'ast-v8-to-istanbul';
import istanbul, { type CoverageMap } from 'istanbul-lib-coverage';
import { parseAstAsync } from 'vitest/node';

function mergedScripts(folder: string): Profiler.ScriptCoverage[] {
  const byUrl = new Map<string, Profiler.ScriptCoverage[]>();
  for (const name of readdirSync(folder)) {
    const scripts: Profiler.ScriptCoverage[] = JSON.parse(readFileSync(join(folder, name), 'utf8'));
    for (const script of scripts) {
      // A module that was loaded more than once has a query.
      const url = script.url.replace(/\?.*/, '');
      byUrl.set(url, [...(byUrl.get(url) ?? []), { ...script, url }]);
    }
  }
  return [...byUrl.values()].map(mergeScriptCovs);
}

/** The build under `root` must be the one that ran, with its source maps. */
export async function recordedCoverage(folder: string, root: string): Promise<CoverageMap> {
  const map = istanbul.createCoverageMap();
  for (const coverage of mergedScripts(folder)) {
    if (!coverage.url.startsWith(`${pathToFileURL(root)}/`)) continue;
    const file = fileURLToPath(coverage.url);
    const code = readFileSync(file, 'utf8');
    const sourceMap = JSON.parse(readFileSync(`${file}.map`, 'utf8'));
    map.merge(await convert({ code, sourceMap, coverage, ast: parseAstAsync(code) }));
  }
  return map;
}
