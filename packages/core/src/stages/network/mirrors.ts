import { join } from 'node:path';
import { addressOf, showAddress } from '@bench/gateway';
import { textOrEmpty } from '../../system/files/text.js';
import type { Environment } from '../../system/processes/program.js';

const PIP_FILES = ['/etc/pip.conf', '~/.pip/pip.conf', '~/.config/pip/pip.conf'];

/**
 * Where users name a mirror: in variables, or else in lines of the files, of which a later one wins. A trial has a HOME
 * of its own, so it is told of the mirror by `passedAs`.
 */
const MIRROR_SETTINGS: { variables: string[]; files: string[]; line: RegExp; passedAs?: string[] }[] = [
  {
    variables: ['npm_config_registry', 'NPM_CONFIG_REGISTRY'],
    files: ['~/.npmrc'],
    line: /^\s*registry\s*=(.*)/gm,
    passedAs: ['npm_config_registry'],
  },
  { variables: [], files: ['~/.npmrc'], line: /^\s*@.*:registry\s*=(.*)/gm },
  {
    variables: ['PIP_INDEX_URL', 'UV_DEFAULT_INDEX', 'UV_INDEX_URL'],
    files: PIP_FILES,
    line: /^\s*index[-_]url\s*[=:](.*)/gm,
    passedAs: ['PIP_INDEX_URL', 'UV_DEFAULT_INDEX'],
  },
  {
    variables: ['PIP_EXTRA_INDEX_URL'],
    files: PIP_FILES,
    line: /^\s*extra[-_]index[-_]url\s*[=:](.*(?:\r?\n[ \t].*)*)/gm,
  },
  { variables: ['GOPROXY'], files: ['~/.config/go/env'], line: /^GOPROXY=(.*)/gm, passedAs: ['GOPROXY'] },
  { variables: [], files: ['~/.cargo/config.toml'], line: /^\s*(?:registry|index)\s*=(.*)/gm },
  { variables: [], files: ['~/.m2/settings.xml'], line: /<mirror>.*?<url>(.*?)<\/url>/gs },
  { variables: [], files: ['~/.condarc'], line: /^\s*(?:channel_alias:|-)(.*)/gm },
];

/** The mirrors that the user has configured: their hosts, and the variables that lead a trial to them. */
export function mirrorsOf(env: Environment): { hosts: string[]; variables: Record<string, string> } {
  const hosts: string[] = [];
  const variables: Record<string, string> = {};
  for (const { variables: names, files, line, passedAs = [] } of MIRROR_SETTINGS) {
    const texts = files.map((file) => textOrEmpty(file.startsWith('~/') ? join(env.HOME ?? '/', file.slice(2)) : file));
    const written = texts.flatMap((text) => [...text.matchAll(line)].map(([, value = '']) => value));
    const given = names.map((name) => env[name]).find(Boolean);
    const urls = (given ? [given] : written).flatMap(urlsIn);
    hosts.push(...urls.map((url) => showAddress(addressOf(url))));
    const [chosen] = urlsIn(given ?? written.at(-1) ?? '');
    // A mirror's password stays with the user.
    for (const name of passedAs) if (chosen) variables[name] = chosen.origin + chosen.pathname;
  }
  return { hosts, variables };
}

function urlsIn(text: string): URL[] {
  return (text.match(/https?:\/\/[^\s"',|<]+/g) ?? []).flatMap((url) => URL.parse(url) ?? []);
}
