// Lamps without a GPU: every cell is given a colour, as linear power.
import { readChannels } from '../../src/features/leds/lamps/channels';
import { Lamps } from '../../src/features/leds/lamps/lamps';
import { rigOf } from '../../src/features/leds/lamps/rig';

export function lampsOf(list, { places = [[0, 1, 0]], ...settings } = {}) {
  const rig = rigOf(readChannels(list));
  const lamps = new Lamps(rig);
  const cells = lamps.cellsAt(places, 1, 0);
  const wiring = lamps.wiringFor({
    protocol: 'artnet',
    address: '',
    universe: 1,
    firstChannel: 1,
    priority: 100,
    ...settings,
  });
  return {
    rig,
    cells,
    wiring,
    /** `colour` may be a function of the cell's index. */
    frameFor(colour, { level = 1, ...aiming } = {}) {
      const frame = new Uint8Array(wiring.streams[0].bytes);
      const colours = Array.from({ length: cells.slots }, (_, cell) => [
        ...(typeof colour === 'function' ? colour(cell) : colour),
        1,
      ]);
      lamps.follow(
        { target: [0, 0, 0], hangs: true, facing: 0, ...aiming },
        [...rig.knobs.values()].map(({ at = 0 }) => at),
      );
      wiring.lamps.write(lamps.stateOf(Float32Array.from(colours.flat())), level, frame, new Uint32Array(cells.slots));
      return [...frame];
    },
  };
}
