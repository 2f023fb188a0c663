import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';

export interface Manifest {
  name: string;
  files?: string[];
  bin?: Record<string, string>;
  exports?: Record<string, { '@bench/source': string; types: string; default: string }>;
  imports?: Record<string, { default: string }>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

export interface WorkspacePackage {
  dir: string;
  /** Its folder in the installable package. */
  shippedDir: string;
  manifest: Manifest;
}

export function readManifest(dir: string): Manifest {
  return JSON.parse(readFileSync(`${dir}/package.json`, 'utf8'));
}

/** Paths are relative to the repository's root, where every script runs. */
export function workspacePackages(): WorkspacePackage[] {
  return ['packages', 'harnesses']
    .flatMap((group) => readdirSync(group).map((name) => `${group}/${name}`))
    .map((dir) => {
      const manifest = readManifest(dir);
      return { dir, manifest, shippedDir: `dist/${basename(manifest.name)}` };
    });
}
