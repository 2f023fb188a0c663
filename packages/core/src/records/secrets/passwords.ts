import { unescape as percentDecode } from 'node:querystring';
import { isKeyName } from './names.js';
import { readsAsWords } from './words.js';

const SHORTEST_PASSWORD = 6;
/** A user's name of this length that looks random is a token, as in a git remote. */
const SHORTEST_TOKEN = 16;

/** `SCHEME://USER:PASSWORD@`. `URL` is not used: it rejects a list of hosts, and a password with a bare `#` or `/`. */
const LOGIN = /(\w{1,32}):\/\/([^\s:/?#[]*)(?::(?!\d+[/,?])((?:(?!:\/\/)\S)*?))?@(?![^\s/?,@]*@)/g;
/** A parameter of a URL or of a connection string. */
const PARAMETER = /[?&;](\w+)=([^\s&;#]+)/g;

interface Password {
  value: string;
  /** `value` is `USER:PASSWORD@`, since the password alone would be found all over unrelated text. */
  withUser?: boolean;
}

/** The passwords and tokens in the URLs that a text holds, as they are written there and as they are sent. */
export function urlPasswords(text: string): Password[] {
  const logins = [...text.matchAll(LOGIN)].flatMap(([, scheme = '', user = '', password]): Password[] => {
    if (!password) return user.length >= SHORTEST_TOKEN && !readsAsWords(user) ? [{ value: user }] : [];
    const isCommon = password.length < SHORTEST_PASSWORD || [scheme, user, 'password'].includes(password);
    return isCommon ? [{ value: `${user}:${password}@`, withUser: true }] : [{ value: password }];
  });
  const parameters = [...text.matchAll(PARAMETER)].flatMap(([, name = '', value = '']): Password[] =>
    isKeyName(name) && value.length >= SHORTEST_PASSWORD ? [{ value }] : [],
  );
  return [...logins, ...parameters].flatMap((written) => {
    const value = percentDecode(written.value);
    return value === written.value || value.length < SHORTEST_PASSWORD ? written : [written, { ...written, value }];
  });
}
