// The delay of an edit in a room of 30, over TLS on loopback: from one client's edit until the last of the others has
// read and checked the patch. The server and every client share this one thread, so it counts all of their work.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { format } from '../../src/apps/format';
import { setParam } from '../../src/core/patch/edits';
import { readPatch } from '../../src/core/patch/parse';
import { TestRoom } from '../support/room';
import { atMost } from './rows';

const CLIENTS = 30;
const WARM_UP = 60;
const EDITS = 300;
const FRAME_MILLISECONDS = 1000 / 60;
/** So many cursors move along with each edit. */
const CURSORS = 3;

export async function rooms() {
  const room = await new TestRoom().start();
  try {
    const patch = readPatch(readFileSync('patches/chain.json', 'utf8'), 'chain.json', format);
    const id = await room.put(patch);
    const [node] = Object.keys(patch.nodes);
    const members = await Promise.all(Array.from({ length: CLIENTS }, () => room.join(id)));
    const delays = [];
    for (let edit = 0; edit < WARM_UP + EDITS; edit++) {
      const arrivals = members.map(
        ({ history }) =>
          new Promise((resolve) => (history.changed = ({ nodes }) => nodes[node].params?.mark === edit && resolve())),
      );
      const start = performance.now();
      for (let other = 1; other <= CURSORS; other++)
        members[(edit + other) % CLIENTS].connection.awareness.setLocalState({ name: 'Guest', cursor: [edit, other] });
      members[edit % CLIENTS].history.edit((draft) => setParam(draft, node, 'mark', edit));
      await Promise.all(arrivals);
      delays.push(performance.now() - start);
      await sleep(FRAME_MILLISECONDS);
    }
    const sorted = delays.slice(WARM_UP).toSorted((a, b) => a - b);
    return [
      ['median', 0.5, 3],
      ['95th percentile', 0.95, 6],
    ].map(([name, share, target]) => {
      const delay = sorted[Math.floor(share * EDITS)];
      const label = `rooms: an edit to ${CLIENTS} clients, ${name} (${delay.toFixed(1)} ms) / a 60 Hz frame`;
      return atMost(label, delay / FRAME_MILLISECONDS, target);
    });
  } finally {
    await room.dispose();
  }
}
