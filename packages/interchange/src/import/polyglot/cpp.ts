import { REPORT } from '../test-runner.js';
import type { Language } from './language.js';
import { inScratchFolder, shellGrader } from './shell-grader.js';

/**
 * Builds an exercise with no tests, and keeps Catch's `main`, which takes longer to compile than any solution. It also
 * shows before any trial that the machine has the compiler and the libraries, such as Boost.
 */
const BUILD_CATCH = `mkdir empty
cp -R "$workspace/CMakeLists.txt" "$workspace/test" empty
touch empty/empty_test.cpp empty/empty.h
cmake -S empty -B build
cmake --build build --target empty
cp build/CMakeFiles/empty.dir/test/tests-main.cpp.o "$HOME/catch-main.o"
`;

const RUN_TESTS = `# With EXERCISM_COMMON_CATCH, the exercise's CMakeLists.txt links \`catchlib\` and does not compile Catch's main.
cat > "$stage/CMakeLists.txt" <<'END'
cmake_minimum_required(VERSION 3.13)
project(grader CXX)
add_library(catchlib OBJECT IMPORTED)
set_target_properties(catchlib PROPERTIES IMPORTED_OBJECTS "$ENV{HOME}/catch-main.o")
add_subdirectory("exercises/\${NAME}" exercise)
END
cmake -S "$stage" -B "$stage/build" -DNAME="$name" -DEXERCISM_COMMON_CATCH=1 -DEXERCISM_RUN_ALL_TESTS=1 >/dev/null
cmake --build "$stage/build" --target "$name"
"$stage/build/exercise/$name" --reporter junit --out "$report" || {
  sed -n '/<failure/,/<\\/failure>/p; /<error/,/<\\/error>/p' "$report"
  exit 1
}
`;

export const cpp: Language = {
  name: 'cpp',
  testFile: /_test\.cpp$/,
  rules: `Hidden tests grade it, and get no other file of yours. Keep the names that are there, and use only the standard
library and the libraries that \`CMakeLists.txt\` names.`,
  graderOf: (exercise) => ({
    ...shellGrader(exercise, RUN_TESTS),
    junit: REPORT,
    prepare: {
      run: inScratchFolder('Compile Catch.', BUILD_CATCH),
      cache_key: ['CMakeLists.txt', 'test/catch.hpp', 'test/tests-main.cpp'],
    },
  }),
};
