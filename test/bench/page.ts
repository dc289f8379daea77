// The page on which the benchmark runs, for the command line or for someone who presses its button.
import { capabilitiesOf } from '../../src/core/gpu/formats';
import { attraction } from './attraction';
import { blocks } from './blocks';
import { boids } from './boids';
import { chain } from './chain';
import { deck } from './deck';
import { finishing } from './finishing';
import { goal } from './goal';
import { hapMilliseconds } from './hap-page';
import { hydra } from './hydra';
import { leds } from './leds';
import { particles } from './particles';
import { releaseContexts } from './race';
import { raymarch } from './raymarch';
import { scale } from './scale';
import { scheduler } from './scheduler';
import { software } from './software';
import { still } from './still';
import { terrain } from './terrain';
import { timeline } from './timeline';
import { venue } from './venue';

const SUITES = {
  chain,
  hydra,
  finishing,
  raymarch,
  particles,
  still,
  blocks,
  boids,
  attraction,
  leds,
  terrain,
  venue,
  deck,
  scheduler,
  timeline,
  scale,
  software,
  goal,
};
const { renderer, software: isSoftware } = capabilitiesOf(document.createElement('canvas').getContext('webgl2'));
/** Without a GPU, the goal would take a quarter of an hour to miss. With one, no adjustment for software is made. */
const USUAL = Object.keys(SUITES).filter((name) => name !== (isSoftware ? 'goal' : 'software'));
const [button, status, table] = ['button', '[role=status]', 'tbody'].map((it) => document.querySelector(it));

async function bench(names) {
  const unknown = names.find((name) => !(name in SUITES));
  if (unknown) throw new Error(`There is no suite "${unknown}". The suites are ${Object.keys(SUITES).join(', ')}.`);
  console.info(renderer);
  const rows = [];
  for (const name of names.length > 0 ? names : USUAL) {
    status.textContent = `Running ${name}…`;
    for (const row of await SUITES[name]().finally(releaseContexts)) {
      rows.push(row);
      const line = table.insertRow();
      for (const text of [row.name, row.ratio, row.target, row.met ? 'met' : 'missed'])
        line.insertCell().textContent = text;
      line.className = row.met ? '' : 'missed';
    }
  }
  return rows;
}

document.querySelector('samp').textContent = renderer + (isSoftware ? ', which is not a GPU' : '');
button.addEventListener('click', async () => {
  button.disabled = true;
  table.replaceChildren();
  status.textContent = await bench([]).then(
    (rows) => `${rows.filter(({ met }) => met).length} of ${rows.length} targets are met.`,
    (error) => error.message,
  );
  button.disabled = false;
});
Object.assign(window, { bench, hapMilliseconds });
