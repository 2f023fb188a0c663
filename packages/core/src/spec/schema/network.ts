import { z } from 'zod';

/** Stands for the usual package registries, and the mirrors of them that the user has configured. */
export const REGISTRIES = 'registries';

/** npm, PyPI, crates.io, Go, Maven and Gradle, RubyGems, NuGet, conda, Debian, Ubuntu and Alpine. */
export const REGISTRY_HOSTS: readonly string[] = [
  ...['registry.npmjs.org', 'registry.yarnpkg.com', 'repo.yarnpkg.com', 'pypi.org', 'files.pythonhosted.org'],
  ...['crates.io', 'index.crates.io', 'static.crates.io', 'proxy.golang.org', 'sum.golang.org'],
  ...['repo.maven.apache.org', 'repo1.maven.org', 'plugins.gradle.org', 'plugins-artifacts.gradle.org'],
  ...['rubygems.org', 'index.rubygems.org', 'api.nuget.org', 'conda.anaconda.org', 'repo.anaconda.com'],
  ...['deb.debian.org', 'security.debian.org', 'archive.ubuntu.com', 'security.ubuntu.com', 'ports.ubuntu.com'],
  'dl-cdn.alpinelinux.org',
];

/** Inside a sandbox, nothing has the right to listen below this port. */
const FIRST_UNPRIVILEGED_PORT = 1024;

const HOST = /^(?:(?:\*\.(?=.*\.))?[a-z\d_-]+(?:\.[a-z\d_-]+)*|\[[a-f\d:]+\])(?::(\d{1,5}))?$/i;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])(:|$)/i;

function faultOf(entry: string): string | undefined {
  const match = HOST.exec(entry);
  const port = match?.[1] === undefined ? undefined : Number(match[1]);
  if (!match || port === 0 || (port ?? 0) > 65_535) {
    const host = entry.includes('://') && URL.parse(entry)?.host;
    if (host) return `is a URL, and only whole hosts can be allowed: write ${host}`;
    return `must be ${REGISTRIES}, or a host such as docs.example.com, "*.example.org" or "127.0.0.1:5432"`;
  }
  if (!LOOPBACK.test(entry) || (port ?? 0) >= FIRST_UNPRIVILEGED_PORT) return undefined;
  return `is on this machine, so it needs a port from ${FIRST_UNPRIVILEGED_PORT} up, as in "127.0.0.1:5432"`;
}

const host = z
  .string()
  .trim()
  .refine((entry) => !faultOf(entry), { error: ({ input }) => faultOf(String(input)) });

export const networkSchema = z
  .union([
    z.enum(['closed', 'open']),
    z.strictObject({ allow: z.array(host).describe(`Hosts to add to a closed network, and ${REGISTRIES}`) }),
  ])
  .describe('What the agent and its graders can reach; closed by default, except on the generic harnesses');
export type NetworkSetting = z.output<typeof networkSchema>;
