// Applies .dependency-cruiser.cjs to the source, and looks for folders that import each other in a circle.
import { dirname, resolve } from 'node:path';
import { cruise, format } from 'dependency-cruiser';
import extractOptions from 'dependency-cruiser/config-utl/extract-depcruise-options';
import { globSync } from 'tinyglobby';

const options = await extractOptions(resolve(import.meta.dirname, '../../.dependency-cruiser.cjs'));
const sources = globSync('{packages,harnesses}/*/{src,page,probes}', {
  onlyDirectories: true,
  expandDirectories: false,
});
const { output } = await cruise(sources, options);
if (typeof output === 'string') throw new Error(output);

/**
 * By folder, the folders that it imports, each with one such import. An import counts where the two paths part, so a
 * folder stands for all below it, and `a/.` for the files directly in `a`. dependency-cruiser's own rule for folders
 * misses a circle between a folder and its subfolder, and one that enters and leaves by different subfolders.
 */
const imports = new Map<string, Map<string, string>>();
for (const { source, dependencies } of output.modules) {
  for (const { resolved } of dependencies) {
    if (!sources.some((folder) => resolved.startsWith(folder)) || dirname(source) === dirname(resolved)) continue;
    const [from, to] = [`${dirname(source)}/.`.split('/'), `${dirname(resolved)}/.`.split('/')];
    // At least `packages/NAME`, since `packages` and `harnesses` only sort the packages.
    const depth = Math.max(2, from.findIndex((name, index) => name !== to[index]) + 1);
    const [importer, imported] = [from.slice(0, depth).join('/'), to.slice(0, depth).join('/')];
    imports.set(importer, (imports.get(importer) ?? new Map()).set(imported, `${source} → ${resolved}`));
  }
}

/** The imports on a shortest way from a folder back to itself, if there is one. */
function circleFrom(start: string): string[] | undefined {
  const ways = new Map<string, string[]>([[start, []]]);
  for (const [folder, way] of ways) {
    for (const [next, example] of imports.get(folder) ?? []) {
      if (next === start) return [...way, example];
      if (!ways.has(next)) ways.set(next, [...way, example]);
    }
  }
  return undefined;
}

const circles = new Set([...imports.keys()].flatMap((folder) => circleFrom(folder)?.sort().join('\n    ') ?? []));
for (const circle of circles) console.log(`  error no-folder-cycle:\n    ${circle}`);
if (output.summary.error > 0) console.log((await format(output, { outputType: 'err-long' })).output);
if (output.summary.error > 0 || circles.size > 0) process.exitCode = 1;
else console.log(`The imports of ${output.summary.totalCruised} modules run one way.`);
