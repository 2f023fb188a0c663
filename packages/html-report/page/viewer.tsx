// The page that `bench view` serves.
import { render } from 'preact';
import { servedSource } from './live/api.js';
import { Screens } from './live/screens.js';
import { putScreenUnderTrial } from './shared/address.js';
import { TrialSource } from './shared/source.js';

putScreenUnderTrial();
render(
  <TrialSource.Provider value={servedSource}>
    <Screens />
  </TrialSource.Provider>,
  document.getElementById('app') ?? document.body,
);
