const KEY_NAME = /(^|_)(KEY|APIKEY|TOKEN|SECRET|PAT|CREDENTIALS?|SECRET_KEY_BASE)$|_(PASS|PWD)$|PASS(WORD|WD|PHRASE)$/i;

/** A variable or field of this name holds a secret, whatever its value. */
export function isKeyName(name: string): boolean {
  return KEY_NAME.test(name);
}
