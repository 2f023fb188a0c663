import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';

/** Each bundle holds a copy of these libraries, and so their notices. */
export function licensesOf(files: string[]): string {
  const names = new Map<string, string>();
  for (const file of files) {
    const [folder, name] = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file) ?? [];
    if (folder && name) names.set(folder, name);
  }
  const notices = [...names].map(([folder, name]) => {
    const [license] = globSync('licen[cs]e*', { cwd: folder, absolute: true, caseSensitiveMatch: false });
    if (license) return `${name}\n${readFileSync(license, 'utf8')}`;
    const manifest = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    if (!manifest.license) throw new Error(`${folder} has no licence`);
    return `${name}\nLicence: ${manifest.license}. Author: ${manifest.author?.name ?? manifest.author}\n`;
  });
  return notices.sort().join('\n');
}
