import { render } from 'preact';
import { App } from './app.js';
import { ArmColours, coloursFor } from './chart.js';
import { readData } from './stored.js';

const data = readData();
document.title = `${data.title} · bench`;
const arms = new Set([...(data.results?.arms ?? []), ...(data.history?.arms ?? [])].map(({ id }) => id));
render(
  <ArmColours.Provider value={coloursFor([...arms])}>
    <App data={data} />
  </ArmColours.Provider>,
  document.getElementById('app') ?? document.body,
);
