/** Where a grader writes its JUnit XML, in the workspace. */
export const REPORT = '.bench-report.xml';

/** The folder of HOME in which `prepare` installs a JavaScript test runner, apart from the workspace's packages. */
export const RUNNER_FOLDER = '.test-runner';

/** Shell code that installs the packages given as its arguments there, and leaves no npm cache in HOME. */
export const INSTALL_RUNNER = `npm install --prefix "$HOME/${RUNNER_FOLDER}" --ignore-scripts --no-audit --no-fund -- "$@"
rm -rf "$HOME/.npm"
`;
