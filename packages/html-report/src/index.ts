export interface ReportSource {
  /** The runs that are shown trial by trial. */
  runDirs: string[];
  /** The folder of the history, for trends and regressions. */
  historyDir?: string;
  /** `history`: the page is about the whole history, and `runDirs` holds its newest run if that is still there. */
  about: 'run' | 'history';
  /** Show the history of scripted runs in place of that of real ones. */
  mock: boolean;
}

export async function writeHtmlReport(_source: ReportSource, _file: string): Promise<void> {
  throw new Error('The HTML report cannot be written yet.');
}
