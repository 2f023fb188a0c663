import { urlPasswords } from './passwords.js';
import { readsAsWords } from './words.js';

const CREDENTIAL_HINT =
  /KEY|TOKEN(?!S)|SECRET|PASS|PW|AUTH(?!OR_)|CRED|COOKIE|SESSION|PRIVATE|ACCESS|LOGIN|SIGN|SALT|HOOK|(^|_)(PAT|PIN)(_|$)/i;

const SETTING_ENDINGS = [
  'REGION|ZONE|LOCATION|PROJECT|PROFILE|BUCKET|ENV|ENVIRONMENT|STAGE|MODE|LEVEL',
  'HOST|HOSTNAME|PORT|URL|URI|ENDPOINT|PROXY|DOMAIN|REGISTRY|DIR|PATH|FILE|HOME',
  'NAME|USER|EMAIL|MODEL|VERSION|BRANCH|FORMAT|OPTIONS|OPTS|FLAGS|TIMEOUT|MS',
  'TZ|TIMEZONE|LANG|LANGUAGE|LOCALE|LC_[A-Z]+|TERM',
];
const SETTING_NAME = new RegExp(`(^|_)(${SETTING_ENDINGS.join('|')})$`, 'i');

/** Such as `production` or `eu-west-1`. A longer row of words may be a passphrase, and `hunter22` a password. */
const SHORT_LABEL = /^(?!.*[a-z]\d\d)[a-z][a-z0-9._-]{0,14}$/;

/** Whether a variable that is passed to the agent is clearly not a credential. When in doubt, returns false. */
export function isPlainSetting(name: string, value: string): boolean {
  if (CREDENTIAL_HINT.test(name) || urlPasswords(value).length > 0 || !readsAsWords(value)) return false;
  return SETTING_NAME.test(name) || SHORT_LABEL.test(value) || /^https?:\/\//.test(value);
}
