// Errors, files, processes and text, for bench's own packages. This is not a public interface.

export { tryParseJson } from '../system/data/json.js';
export { leafPaths, textsIn, valueAt } from '../system/data/key-path.js';
export { excessOf, sizeOf, sizeOfJson } from '../system/data/size.js';
export { parseYaml } from '../system/data/yaml-document.js';
export { YamlFault } from '../system/data/yaml-fault.js';
export {
  BenchError,
  HarnessContractError,
  isDiskFull,
  messageOf,
  orUndefined,
  PluginError,
  type Problem,
  resolutionError,
  systemCode,
  TaskResolutionError,
} from '../system/errors.js';
export { digestContent } from '../system/files/content-digest.js';
export { copy } from '../system/files/copy.js';
export { nameFolders, removeFolder } from '../system/files/folders.js';
export { Imports } from '../system/files/imports.js';
export { trace } from '../system/files/links.js';
export { asBytePath } from '../system/files/manifest.js';
export { containsPath, isInside, pathAndParents, realPath, statOf } from '../system/files/paths.js';
export { readText, textOrEmpty } from '../system/files/text.js';
export { runGit } from '../system/git/repository.js';
export { type Environment, type Installation, inspectProgram } from '../system/processes/program.js';
export { temporaryDirFor, unprivilegedUser } from '../system/processes/user.js';
export { type Syntax, withoutCiCommands } from '../system/text/ci-commands.js';
export { preview, sha256 } from '../system/text/digest.js';
export { endOf, withoutEscapes } from '../system/text/escapes.js';
export { literally } from '../system/text/literally.js';
export { suggest } from '../system/text/suggest.js';
