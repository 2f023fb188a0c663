import { BUILT_IN_PLACEHOLDERS } from '../../spec/schema/placeholders.js';
import { type KeyPath, type Mapping, valueAt } from '../../system/data/key-path.js';
import { suggest } from '../../system/text/suggest.js';
import { report, type Scope } from '../scope/scope.js';
import { replaceFields, soleField } from './references.js';

/** The placeholder that escapes `{{`. A trial fills it in the same single pass as all other placeholders. */
export const OPEN_BRACES = 'open_braces';

/** Fills `{{row.FIELD}}` from one row, as text, value or template, and reports missing or unusable fields. */
export class Filler {
  constructor(
    readonly scope: Scope,
    private readonly fields: Mapping,
  ) {}

  text(written: string, path: KeyPath, encode = (text: string): string => text): string {
    return replaceFields(written, (field) => {
      const value = this.field(field, path);
      if (value === null) {
        report(this.scope, path, { message: `the row's "${field}" is null`, fix: 'give it a value, or ""' });
      }
      return value === undefined ? field : encode(typeof value === 'string' ? value : JSON.stringify(value));
    });
  }

  /** A reference that stands alone keeps the type of its field. */
  value(written: string, path: KeyPath): unknown {
    const field = soleField(written);
    const value = field === undefined ? undefined : this.field(field, path);
    return value === undefined ? this.text(written, path) : value;
  }

  /** For a text whose placeholders a trial fills later. Placeholders in the row's own text are escaped. */
  template(written: string, path: KeyPath): string {
    const escapePlaceholders = (text: string): string =>
      text.replace(/\{\{(\w+)\}\}/g, (whole, name: string) =>
        BUILT_IN_PLACEHOLDERS.has(name) || name === OPEN_BRACES ? `{{${OPEN_BRACES}}}${name}}}` : whole,
      );
    return written
      .split(/(\{\{\w+\}\})/)
      .map((piece, index) => (index % 2 === 1 ? piece : escapePlaceholders(this.text(piece, path))))
      .join('');
  }

  private field(name: string, path: KeyPath): unknown {
    const value = valueAt(this.fields, Object.hasOwn(this.fields, name) ? [name] : name.split('.'));
    if (value === undefined) {
      const fix = `add it to the row, or correct {{row.${name}}}: ${suggest(name, Object.keys(this.fields))}`;
      report(this.scope, path, { message: `the row has no field "${name}"`, fix });
    } else if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
      const message = `the row's "${name}" is a number too large to read exactly`;
      report(this.scope, path, { message, fix: 'put it in quotes' });
    }
    return value;
  }
}
