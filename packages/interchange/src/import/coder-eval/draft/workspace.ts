import { readdirSync, statSync } from 'node:fs';
import { isAbsolute, join, normalize } from 'node:path';
import { z } from '@bench/core/spi';
import { type Draft, Untranslatable } from './draft.js';
import { dockerSchema, networkOf } from './network.js';

const TEMPLATE = 'workspace';

/** The names that coder-eval 0.12 does not copy from a template. */
const IGNORED = `.venv venv ENV env virtualenv .git .svn .hg __pycache__ *.pyc *.pyo *.pyd .pytest_cache .ruff_cache
  *.egg-info .eggs dist build .vscode .idea *.swp *.swo *~ .DS_Store Thumbs.db node_modules .npm bower_components
  .coverage htmlcov .tox .nox *.so *.dylib *.dll cli_mocks`.split(/\s+/);

export const insidePath = z
  .string()
  .min(1)
  .refine((path) => !isAbsolute(path) && normalize(path).split('/')[0] !== '..', 'must be inside the workspace');

const patterns = z.array(z.string().min(1)).default([]);

const folderSource = z.strictObject({
  type: z.literal('template_dir'),
  path: z.string(),
  mount_point: insidePath.default('.'),
  include_patterns: patterns,
});

const repoSource = z.strictObject({ type: z.literal('repo'), url: z.string(), commit: z.string().nullish() });

const packages = z.strictObject({ env_packages: z.array(z.string().min(1)).nullish() }).nullish();

const schema = z.strictObject({
  driver: z.string().optional(),
  docker: dockerSchema,
  python: packages,
  node: packages,
  ignore_patterns: patterns,
  additional_ignore_patterns: patterns,
  template_sources: z
    .array(
      z.discriminatedUnion('type', [
        folderSource,
        repoSource,
        z.strictObject({
          type: z.literal('starter_files'),
          files: z.array(z.strictObject({ path: insidePath, content: z.string() })),
        }),
      ]),
    )
    .nullish(),
});

export type Repo = z.output<typeof repoSource>;

export interface Workspace {
  template?: string;
  repo?: Repo;
  pythonPackages: string[];
  nodePackages: string[];
  network: 'open' | 'closed';
}

export function noteDriver(driver: string | null | undefined, at: string, draft: Draft): void {
  if (driver === 'docker')
    draft.differs(`${at}: it runs on the host's programs until sandbox.container names an image`);
}

/** Lays the sources over each other as one template. A repository and packages are left for `prepare`. */
export function workspaceOf(sandbox: unknown, draft: Draft): Workspace {
  const settings = draft.read(schema, sandbox ?? {}, 'sandbox', 'differs');
  noteDriver(settings.driver, 'sandbox.driver', draft);
  const ignored = new Set(IGNORED);
  for (const entry of [...settings.ignore_patterns, ...settings.additional_ignore_patterns]) {
    if (entry.startsWith('!')) ignored.delete(entry.slice(1));
    else ignored.add(entry);
  }

  let repo: Repo | undefined;
  for (const source of settings.template_sources ?? []) {
    if (source.type === 'repo') repo = source;
    else if (source.type === 'template_dir') copyFolder(source, [...ignored], draft);
    else for (const { path, content } of source.files) draft.files.set(join(TEMPLATE, path), { text: content });
  }

  const names = [...draft.files.keys()];
  const has = (folder: string): boolean => names.some((name) => name.startsWith(`${folder}/`));
  if (repo && has(`${TEMPLATE}/repo`)) throw new Untranslatable('its template lays files over a cloned repository');
  return {
    template: has(TEMPLATE) ? TEMPLATE : undefined,
    repo,
    pythonPackages: settings.python?.env_packages ?? [],
    nodePackages: settings.node?.env_packages ?? [],
    network: networkOf(settings, 'sandbox', draft),
  };
}

/** As in Python's fnmatch, a star crosses folders. */
function matcherOf(globs: readonly string[]): (path: string) => boolean {
  const sources = globs.map((glob) =>
    glob.replace(/^\.\/|\/$/g, '').replace(/\*+|\[!?\w[\w.]*\]|\W/g, (part) => {
      if (part.startsWith('*')) return '.*';
      return part === '?' ? '.' : part.length > 1 ? part.replace('!', '^') : `\\${part}`;
    }),
  );
  const pattern = new RegExp(`^(?:${sources.join('|')})$`);
  return (path) => pattern.test(path);
}

function copyFolder(source: z.output<typeof folderSource>, ignored: string[], draft: Draft): void {
  const root = draft.locateExpanded(source.path, 'sandbox.template_sources');
  if (!statSync(root).isDirectory()) throw new Untranslatable(`its template, ${source.path}, is no folder`);
  const isIgnored = matcherOf(ignored);
  const isIncluded = matcherOf(source.include_patterns);

  const walk = (folder: string, underIgnored: boolean): void => {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      const path = join(folder, entry.name);
      const hidden = underIgnored || isIgnored(entry.name);
      const isEmptyFolder = entry.isDirectory() && readdirSync(join(root, path)).length === 0;
      if (entry.isDirectory() && !isEmptyFolder) {
        if (!hidden || source.include_patterns.length > 0) walk(path, hidden);
      } else if (!hidden || isIncluded(path)) {
        draft.files.set(join(TEMPLATE, source.mount_point, path), { copyOf: join(root, path) });
      }
    }
  };
  walk('', false);
}
