import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { orUndefined } from '../../system/errors.js';
import { makeFolder, writeText } from '../../system/files/workspace.js';
import type { Environment } from '../../system/processes/program.js';
import type { Trial } from '../context/trial.js';

const LOOPBACK_HOSTS = '127.0.0.1,localhost,::1';
/** Each names a file of certificates to trust. */
const CERTIFICATE_VARIABLES = [
  ...['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE', 'REQUESTS_CA_BUNDLE', 'CURL_CA_BUNDLE'],
  ...['PIP_CERT', 'GIT_SSL_CAINFO', 'AWS_CA_BUNDLE'],
];

/** Programs differ in which case they read. */
function inBothCases(variables: Record<string, string | undefined>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(variables).flatMap(([name, value]) =>
      value ? [name, name.toUpperCase()].map((spelling) => [spelling, value]) : [],
    ),
  );
}

/** Sends a command's web requests to bench's proxy, except those for its own loopback. */
export function filteringProxyVariables(url: string): Record<string, string> {
  return inBothCases({ http_proxy: url, https_proxy: url, no_proxy: LOOPBACK_HOSTS });
}

/** The company's proxy, for a command on an open network. The gateway is on loopback, and so exempt from it. */
export function companyProxyVariables(env: Environment): Record<string, string> {
  const [http_proxy, https_proxy, all_proxy, exempt] = ['http_proxy', 'https_proxy', 'all_proxy', 'no_proxy'].map(
    (name) => env[name] || env[name.toUpperCase()],
  );
  if (!(http_proxy || https_proxy || all_proxy)) return {};
  const no_proxy = exempt === '*' ? exempt : [exempt, LOOPBACK_HOSTS].filter(Boolean).join(',');
  return inBothCases({ http_proxy, https_proxy, all_proxy, no_proxy });
}

/** The company's certificates. A sandbox may not show their files, so it gets copies in the temporary folder. */
export function certificateVariables({ env, folders, sandbox }: Trial): Record<string, string> {
  const copies = new Map<string, string>();
  const copyOf = (file: string): string | undefined => {
    const text = copies.has(file) ? undefined : orUndefined(() => readFileSync(file));
    if (text) {
      const name = `.certificates/${copies.size + 1}.pem`;
      makeFolder(folders.root, 'tmp/.certificates');
      writeText(folders.temp, name, text);
      copies.set(file, join(folders.temp, name));
    }
    return copies.get(file);
  };
  return Object.fromEntries(
    CERTIFICATE_VARIABLES.flatMap((name) => {
      const file = env[name];
      const shown = file && (sandbox.name === 'none' ? file : copyOf(file));
      return shown ? [[name, shown]] : [];
    }),
  );
}
