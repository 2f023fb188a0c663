import { Untranslatable } from '../draft/draft.js';
import type { Criterion } from './rule.js';

const TOKEN = /\$\{row\.(\w+)\}|\\(?!\$\{row\.).|./gs;

/** Syntax that could parse a value again as code: `eval`, a shell without a script file, and nested quoting. */
const REREADS = /\beval\b|(?<![\w.-])(?:ba|da|z|k)?sh\b(?! +["']?(?:[\w.]|\$\{?[A-Z]))|<<|`|\$\(|\\\$\{row\./;

/** For each kind of quote around a value, the characters that the shell would have treated as syntax. */
const ACTIVE: Record<string, RegExp> = { '': /[^\w@%+=:,./-]|^$/, '"': /["$`\\]/, "'": /'/ };

/** Turns each `${row.FIELD}` of a script into a variable, so that a row's text never becomes shell code. */
export function withRowVariables(command: string, { row, at, draft }: Criterion): { script: string; env: string[] } {
  if (!row || !command.includes('${row.')) return { script: command, env: [] };
  if (REREADS.test(command)) throw new Untranslatable('it puts row text where a shell could run it as code');
  const env = new Set<string>();
  let quote = '';
  const script = command.replace(TOKEN, (token, field: string | undefined) => {
    if (field === undefined) {
      if (quote === "'" ? token.endsWith("'") : token === quote) quote = '';
      else if (!quote && (token === '"' || token === "'")) quote = token;
      return token;
    }
    const value = row[field] ?? '';
    env.add(`ROW_${field}=${value}`);
    if (value !== `{{row.${field}}}` && ACTIVE[quote]?.test(value)) {
      draft.differs(`${at}: row.${field} is now one piece of text, where the shell read some rows' as its own syntax`);
    }
    const variable = `\${ROW_${field}}`;
    return quote === '"' ? variable : `${quote}"${variable}"${quote}`;
  });
  return { script, env: [...env] };
}
