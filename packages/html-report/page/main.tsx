// The page that is one file.
import { render } from 'preact';
import { Report } from './report/report.js';
import { putScreenUnderTrial } from './shared/address.js';
import { TrialSource } from './shared/source.js';
import { readData, storedSource } from './stored.js';

const data = readData();
putScreenUnderTrial();
render(
  <TrialSource.Provider value={storedSource(data)}>
    <Report data={data} />
  </TrialSource.Provider>,
  document.getElementById('app') ?? document.body,
);
