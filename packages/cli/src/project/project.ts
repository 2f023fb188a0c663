import { loadProject, type Project } from '@bench/core/plan';
import { Redactor, secretVariables } from '@bench/core/records';
import { hideSecrets, keepNames } from '../terminal/output.js';
import { namesOfPaths } from './names.js';

/** Loads the project that holds a folder, and registers its secrets for redaction before any error can quote one. */
export function openProject({ cwd, env } = { cwd: process.cwd(), env: process.env }): Project {
  const project = loadProject({ cwd, env });
  hideSecrets(new Redactor([...secretVariables(project.env), ...secretVariables(project.envFile)]));
  keepNames(namesOfPaths(project.file, project.settings.results_dir, project.settings.history.dir));
  return project;
}
