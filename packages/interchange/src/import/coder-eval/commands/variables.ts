// Finds the environment variables that a command or a script takes from outside. Only names in capitals count.

/** A shell or the sandbox sets these, or the import does. */
const PROVIDED = new Set(
  `HOME PATH PWD OLDPWD TMPDIR TMP TEMP USER SHELL LANG IFS RANDOM SECONDS LINENO UID PPID OSTYPE OPTARG OPTIND REPLY
  BASH_SOURCE BASH_REMATCH PIPESTATUS PYTHONPATH NODE_PATH VIRTUAL_ENV REFERENCE_DIR`.split(/\s+/),
);

/** `$NAME` or `${NAME}`, and the path that follows it. */
const USE = /(?<!\\)\$(?:([A-Z][A-Z0-9_]*)\b|\{([A-Z][A-Z0-9_]*)(:?[-=+?][^}]*)?\})"?(\/[\w./-]*)?/g;
const QUOTED = /\\.|"(?:\\.|[^"\\])*"|'[^']*'/gs;
const STARTS_SHELL = /\b(?:ba|da|z|k)?sh +-\w*c\b/;
const READ_BY_CODE = /(?:\benviron(?:\.get)?|\bgetenv|\bprocess\.env)(?:[[(]\s*["']|\.)([A-Z][A-Z0-9_]*)\b/g;

export interface VariableUse {
  name: string;
  /** The path after it, such as `/data/a.json`, or empty. Of a glob or a computed name, only the folder. */
  path: string;
  /** The shell has a value for when it is not set. */
  hasDefault: boolean;
}

/** Whether the shell code gives the variable a value, other than its own. */
export function assigns(code: string, name: string): boolean {
  return new RegExp(`\\b${name}=(?!"?\\$\\{?${name}\\b)|\\b(?:for|read(?: +[\\w-]+)*) +${name}\\b`).test(code);
}

export function usesInShell(code: string): VariableUse[] {
  // Single quotes keep a variable as text, unless they hold the code of another shell.
  const active = STARTS_SHELL.test(code) ? code : code.replace(QUOTED, (text) => (text.startsWith("'") ? "''" : text));
  return [...active.matchAll(USE)]
    .map(({ 0: whole, 1: plain, 2: braced, 3: fallback, 4: path = '', index }) => ({
      name: plain ?? braced ?? '',
      path: /[$*?[{]/.test(active.charAt(index + whole.length)) ? path.replace(/[^/]*$/, '') : path,
      hasDefault: fallback !== undefined && !/^:?\?/.test(fallback),
    }))
    .filter(({ name }) => !PROVIDED.has(name) && !assigns(code, name));
}

/** The variables that Python or JavaScript code reads. */
export function namesReadByCode(code: string): string[] {
  return [...code.matchAll(READ_BY_CODE)].flatMap(([, name = '']) => (PROVIDED.has(name) ? [] : name));
}
