import { chmodSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUNDLE_DIR, type BundleFile } from '../../plan/load/bundle.js';
import { writeText } from '../../system/files/workspace.js';
import { sha256 } from '../../system/text/digest.js';

export function copyBundle(files: readonly BundleFile[], workspace: string): void {
  for (const file of files) {
    const path = join(BUNDLE_DIR, file.destination);
    const content = readFileSync(file.source);
    // The result records the hash that the plan took.
    if (sha256(content) !== file.sha256) throw new Error(`${file.source}, of the bundle, changed during the run`);
    if (lstatSync(join(workspace, path), { throwIfNoEntry: false }))
      throw new Error(`the bundle would replace the workspace's own ${path}`);
    writeText(workspace, path, content);
    if (file.executable) chmodSync(join(workspace, path), 0o755);
  }
}
