import { resolve } from 'node:path';
import { type Command, forEachChild, parse, type Redirect, type SyntaxNode } from 'unbash';
import { statOf } from '../../../system/files/paths.js';
import type { Audit } from '../reads/calls.js';
import type { FileAccess } from '../reads/tracker.js';
import { isHarmlessVariable, isInert, judgeCommand } from './command.js';
import { Invocation } from './invocation.js';
import { expand, type ShellContext } from './words.js';

const MAX_SCRIPT_LENGTH = 2 ** 20;
const MAX_FOLDERS = 16;
const MAX_SHELLS = 8;

/** The folders that the shell may be in at some point. A branch, or a `cd` that may have failed, leaves several. */
type Folders = readonly string[];

const union = (...all: Folders[]): Folders => [...new Set(all.flat())];

/** Follows one shell command through its syntax tree. Every branch counts, whether or not it was taken. */
export class Script {
  private readonly variables: ReadonlyMap<string, string>;
  private shells = 0;

  constructor(
    private readonly audit: Audit,
    private readonly access: FileAccess,
    /** Nested shells and branches multiply the work, so a trial's commands share a number of steps. */
    private readonly budget: { steps: number },
  ) {
    const { home, temp } = audit.trial.folders;
    this.variables = new Map(Object.entries({ HOME: home, TMPDIR: temp }));
  }

  /** Returns where the shell may be afterwards. */
  follow(source: string, folders: Folders): Folders {
    if (source.length <= MAX_SCRIPT_LENGTH && this.shells < MAX_SHELLS) {
      this.shells++;
      const after = this.visit(parse(source), folders);
      this.shells--;
      return after;
    }
    this.access.unsure('is too long or too deep to follow');
    return folders;
  }

  private visit(node: SyntaxNode, folders: Folders, hasInput = false): Folders {
    this.budget.steps -= folders.length;
    if (this.budget.steps < 0) throw new RangeError('too many steps');
    switch (node.type) {
      case 'Script':
        if (node.errors?.length) this.access.unsure('is not a well-formed shell command');
        return this.inTurn(node, folders);
      case 'CompoundList':
      case 'BraceGroup':
        return this.inTurn(node, folders);
      case 'Statement': {
        const after = this.visit(node.command, folders);
        return node.background ? folders : after;
      }
      case 'AndOr': {
        let [now, any]: [Folders, Folders] = [folders, []];
        node.commands.forEach((command, index) => {
          const isAlternative = node.operators[index - 1] === '||';
          now = this.visit(command, isAlternative ? any : now);
          any = union(any, now);
          if (isAlternative) now = any;
        });
        return any;
      }
      case 'Pipeline': {
        const after = node.commands.map((command, index) => this.visit(command, folders, index > 0));
        // zsh runs the last command in the shell itself.
        return union(after.length > 1 ? folders : [], after.at(-1) ?? folders);
      }
      case 'Command':
        this.inTurn(node, folders);
        return this.bounded(union(...folders.map((cwd) => this.command(node, cwd, hasInput))));
      case 'Redirected':
        for (const redirect of node.redirects) this.visit(redirect, folders);
        return this.visit(node.command, folders);
      case 'Redirect':
        for (const cwd of folders) this.redirect(node, cwd);
        break;
      case 'If':
      case 'Elif':
      case 'Case':
      case 'CaseItem':
        return this.inAnyOrder(node, folders);
      case 'For':
      case 'While': {
        if (node.type === 'For') this.assigns(node.name.value);
        const after = this.inAnyOrder(node, folders);
        if (after.length > folders.length) this.access.unsure('changes folder in a loop');
        return after;
      }
      case 'Assignment':
        this.assigns(node.name);
        if (node.index) this.access.unsure('computes an index, which can run a command');
        break;
      case 'Word':
        // A pattern lists folders even where its matches are only printed.
        if (node.parts?.some(({ type }) => type === 'Glob')) for (const cwd of folders) expand(node, this.context(cwd));
        else if (node.parts?.some(({ type, text }) => type === 'BraceExpansion' && /[*?[]/.test(text)))
          this.opaque(node);
        break;
      case 'ParameterExpansion':
        if (node.prefix === '!' || node.index || /^(Transform|Slice|Unknown)$/.test(node.operation?.type ?? '')) {
          this.opaque(node);
        }
        break;
      case 'TestBinary':
        if (/^-(eq|ne|lt|le|gt|ge)$/.test(node.operator)) this.opaque(node);
        break;
      case 'ArithmeticWord':
        // Arithmetic evaluates a variable's value as an expression, which can run commands.
        if (!/^\d+$/.test(node.value)) this.opaque(node);
        break;
      case 'Function':
      case 'Coproc':
      case 'Select':
      case 'ArithmeticFor':
      case 'ExtendedGlob':
        this.opaque(node);
    }
    this.inTurn(node, folders);
    return folders;
  }

  private inTurn(node: SyntaxNode, folders: Folders): Folders {
    let now = folders;
    forEachChild(node, (child) => {
      now = this.visit(child, now);
    });
    return now;
  }

  private inAnyOrder(node: SyntaxNode, folders: Folders): Folders {
    let any = folders;
    forEachChild(node, (child) => {
      any = this.bounded(union(any, this.visit(child, any)));
    });
    return any;
  }

  private command(node: Command, cwd: string, hasInput: boolean): Folders {
    if (!node.name) return [cwd];
    const context = this.context(cwd);
    const words = [node.name, ...node.args].flatMap((word) =>
      word.type === 'Word' ? (expand(word, context) ?? [undefined]) : `${word.name}=`,
    );
    if (isInert(words)) return [cwd];
    const known = words.filter((word) => word !== undefined);
    if (known.length < words.length) {
      this.access.unsure('has a word whose value only running it would tell');
      return [cwd];
    }
    const run = new Invocation(known, context, this.audit.trial.folders, hasInput || node.redirects.some(isInput));
    if (known[0] === 'cd') return this.changeFolder(run);
    const script = judgeCommand(this.audit.trial, run);
    if (script !== undefined) this.follow(script, [cwd]);
    return [cwd];
  }

  private changeFolder(run: Invocation): Folders {
    const { cwd } = run.context;
    const [target = run.folders.home, ...more] = run.args.slice(run.args[1] === '--' ? 2 : 1);
    if (target.startsWith('-') || more.length > 0) {
      this.access.unsure('changes to a folder that it does not name');
      return [cwd];
    }
    // The shell takes `..` off the path as it was written, and follows links only if that leads nowhere.
    const written = resolve(cwd, target);
    const real = run.real(written);
    const isOpen = statOf(real)?.isDirectory() && this.audit.trial.sandbox.showed(real);
    if (!isOpen) return union([written, run.real(target), cwd]);
    // A folder that the agent can make may not have been there yet, and then the shell stayed where it was.
    const { workspace, home, temp } = run.folders;
    return run.isOwn(real) && ![workspace, home, temp].includes(real) ? union([written, cwd]) : [written];
  }

  private redirect({ operator, target }: Redirect, cwd: string): void {
    const context = this.context(cwd);
    if (target?.parts?.[0]?.type === 'ProcessSubstitution') return;
    const paths = target && expand(target, context);
    const run = new Invocation([], context, this.audit.trial.folders, false);
    if (!paths) this.access.unsure('redirects to or from a file that it does not name');
    else if (operator === '<' || operator === '<>') run.reads(paths);
    if (paths && operator.includes('>')) run.writes(paths);
  }

  private assigns(name: string): void {
    if (!isHarmlessVariable(name)) this.access.unsure(`sets ${name}, which may change what a program reads`);
  }

  private opaque({ type }: SyntaxNode): void {
    this.access.unsure(`uses shell syntax that bench does not follow (${type})`);
  }

  private bounded(folders: Folders): Folders {
    if (folders.length > MAX_FOLDERS) this.access.unsure('may be in too many folders to follow');
    return folders.slice(0, MAX_FOLDERS);
  }

  private context(cwd: string): ShellContext {
    return { cwd, variables: this.variables, tracker: this.audit.tracker, access: this.access };
  }
}

function isInput({ operator }: Command['redirects'][number]): boolean {
  return operator.startsWith('<');
}
