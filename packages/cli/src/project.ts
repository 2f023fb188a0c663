import { loadProject, type Project, Redactor, secretVariables } from '@bench/core/internal';
import { hideSecrets } from './terminal/output.js';

/** The project around the current folder. Its keys are hidden before any error can quote one. */
export function openProject(): Project {
  const project = loadProject({ cwd: process.cwd(), env: process.env });
  hideSecrets(new Redactor([...secretVariables(project.env), ...secretVariables(project.envFile)]));
  return project;
}
