import { loadProject, type Project, Redactor, secretVariables } from '@bench/core/internal';
import { namesOfPaths } from './names.js';
import { hideSecrets, keepNames } from './terminal/output.js';

/** The project around a folder. Its keys are hidden before any error can quote one. */
export function openProject({ cwd, env } = { cwd: process.cwd(), env: process.env }): Project {
  const project = loadProject({ cwd, env });
  hideSecrets(new Redactor([...secretVariables(project.env), ...secretVariables(project.envFile)]));
  keepNames(namesOfPaths(project.file, project.settings.results_dir, project.settings.history.dir));
  return project;
}
