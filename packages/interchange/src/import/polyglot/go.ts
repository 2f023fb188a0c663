import type { Language } from './language.js';
import { inScratchFolder, shellGrader } from './shell-grader.js';

/** With an empty cache, each trial and each grader would first compile the standard library. */
const WARM_CACHE = `go mod init warm
echo 'package warm' > warm_test.go
go test
`;

export const go: Language = {
  name: 'go',
  testFile: /_test\.go$/,
  graderOf: (exercise) => ({
    ...shellGrader(exercise, 'go test -count=1 ./...\n'),
    prepare: { run: inScratchFolder("Fill Go's build cache.", WARM_CACHE), cache_key: [] },
  }),
};
