import { posix } from 'node:path';
import { textOf, Unimportable } from '../source-folder.js';
import { REPORT } from '../test-runner.js';
import type { Exercise, Language } from './language.js';
import { inScratchFolder, shellGrader } from './shell-grader.js';

const BUILD_FILE = 'build.gradle';
const SOURCES = 'src/main/java';
const EXAMPLES = '.meta/src/reference/java';

/** A line such as `testImplementation platform("org.junit:junit-bom:5.10.0")`. */
const DEPENDENCY = /^\w+[ (]+(platform\()?["']([\w.-]+):([\w.-]+)(?::([\w.-]+))?["']\)*$/;
/** Runs the tests in place of Gradle. JUnit's platform in the build file gives its version. */
const CONSOLE = 'testRuntimeOnly "org.junit.platform:junit-platform-console"';

/** Its argument is a pom.xml. scripts/install/java.sh has the plugin's version too. */
const FETCH_JARS = `javac -version
printf %s "$1" > pom.xml
mvn --batch-mode --quiet -Dmaven.repo.local=repository -DoutputDirectory="$HOME/lib" \\
  org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies
`;

const RUN_TESTS = `# A solution may have classes in further files. javac reads only those that are used.
for file in "$workspace"/${SOURCES}/*.java; do
  if [ -f "$file" ] && [ ! -e "${SOURCES}/\${file##*/}" ]; then cp "$file" ${SOURCES}; fi
done
find src/test -name '*.java' -exec \\
  javac -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -proc:none -cp "$HOME/lib/*" \\
  -sourcepath ${SOURCES} -d classes "$@" {} +
status=0
java -cp "$HOME/lib/*:classes" org.junit.platform.console.ConsoleLauncher execute --disable-banner \\
  --disable-ansi-colors --details=summary --scan-classpath=classes --include-classname='.*' --reports-dir=reports \\
  --config='junit.jupiter.conditions.deactivate=org.junit.*DisabledCondition' || status=$?
if [ -f reports/TEST-junit-jupiter.xml ]; then cp reports/TEST-junit-jupiter.xml "$report"; fi
exit $status
`;

/** The build file's dependencies, for Maven. Gradle's wrapper would download Gradle itself, and start a daemon. */
function pomOf(dir: string): string {
  const block = /^dependencies *\{([^}]*)\}/m.exec(textOf(dir, BUILD_FILE))?.[1] ?? '';
  const lines = block.split('\n').map((line) => line.replace(/\/\/.*/, '').trim());
  const platforms: string[] = [];
  const libraries: string[] = [];
  for (const line of [...lines.filter(Boolean), CONSOLE]) {
    const [, isPlatform, group, artifact, version] = DEPENDENCY.exec(line) ?? [];
    if (!artifact) throw new Unimportable(`${BUILD_FILE} has a dependency that is not GROUP:NAME:VERSION: ${line}`);
    const name = `<groupId>${group}</groupId><artifactId>${artifact}</artifactId>`;
    const id = version ? `${name}<version>${version}</version>` : name;
    if (isPlatform) platforms.push(`<dependency>${id}<type>pom</type><scope>import</scope></dependency>`);
    else libraries.push(`<dependency>${id}</dependency>`);
  }
  if (!block.includes('org.junit:junit-bom:')) {
    throw new Unimportable(`${BUILD_FILE} does not name org.junit:junit-bom, and only JUnit 5 is run`);
  }
  return `<project>
<modelVersion>4.0.0</modelVersion><groupId>bench</groupId><artifactId>exercise</artifactId><version>0</version>
<dependencyManagement><dependencies>
${platforms.join('\n')}
</dependencies></dependencyManagement>
<dependencies>
${libraries.join('\n')}
</dependencies>
</project>
`;
}

/** The examples keep their names, and may be more than the stubs. */
function solutionOf({ examples }: Exercise): Map<string, string> | undefined {
  if (examples.length === 0 || !examples.every((path) => posix.dirname(path) === EXAMPLES)) return undefined;
  return new Map(examples.map((path) => [`${SOURCES}/${posix.basename(path)}`, path]));
}

export const java: Language = {
  name: 'java',
  testFile: /^src\/test\//,
  unusedFile: /^gradle(w|w\.bat|\/.*)$/,
  solutionOf,
  rules: `You may add classes in that folder. Hidden tests grade it, and get no other change of yours. Keep the names
that are there, and use only the standard library and the libraries in \`${BUILD_FILE}\`, whose jars are in \`~/lib\`.`,
  graderOf: (exercise) => ({
    ...shellGrader(exercise, RUN_TESTS),
    junit: REPORT,
    prepare: { run: inScratchFolder('Fetch the jars with Maven.', FETCH_JARS, [pomOf(exercise.dir)]), cache_key: [] },
  }),
};
