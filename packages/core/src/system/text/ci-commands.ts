/** The syntax of printed text. It decides how to escape a character so that a CI runner sees no command. */
export type Syntax = 'text' | 'json' | 'xml';

/**
 * The character that makes a line a command. GitHub Actions obeys `::name::` after any blank space at the start of a
 * line, and `##[name]` anywhere in one. Azure Pipelines obeys `##vso[name]`, and TeamCity `##teamcity[name]`.
 */
const TRIGGER = /(?=::):(?<=^[\p{White_Space}\p{Cf}]*:)|(?<=##(?:vso|teamcity)?)\[/gimu;

const ESCAPES: Record<Syntax, (character: string) => string> = {
  text: (character) => `\\${character}`,
  json: (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  xml: (character) => `&#${character.charCodeAt(0)};`,
};

/** Escapes the commands that a CI runner would obey. JSON and XML still parse to the same values. */
export function withoutCiCommands(text: string, syntax: Syntax): string {
  return text.replace(TRIGGER, ESCAPES[syntax]);
}
