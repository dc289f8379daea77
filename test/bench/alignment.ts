// Camera alignment against simulated rooms: five rigs of three 1080p projectors, and one 720p camera for all three.
import { findDots } from '../../src/features/venue/alignment/find-dots';
import { PATTERNS, PATTERN_MILLISECONDS, TRAILING_PATTERNS } from '../../src/features/venue/alignment/patterns';
import { alignedVenue, solveAlignment } from '../../src/features/venue/alignment/solve';
import { record, sideCamera, threeProjectors } from '../features/venue/simulated-camera';
import { errorsOnWall, venueFor } from '../features/venue/wall-errors';
import { atMost, median } from './rows';

export function alignment() {
  const camera = sideCamera([1280, 720]);
  const found = { placed: [], joined: [], reported: [], degrees: [], search: [] };
  for (const [seed, roomLight] of [0.05, 0.3, 0.3, 1, 2].entries()) {
    const projectors = threeProjectors(seed);
    const sightings = projectors.map((projector, index) => {
      const recording = record(projector, camera, { seed: 3 * seed + index, roomLight });
      const start = performance.now();
      const sighting = findDots(recording);
      found.search.push((performance.now() - start) / 1000);
      return { ...sighting, index, name: '', size: projector.size };
    });
    const solved = solveAlignment(sightings, camera.size);
    const {
      placed,
      joined,
      corners: [a, b, , d],
    } = errorsOnWall(alignedVenue(venueFor(projectors), solved, ''), projectors);
    found.placed.push(...placed.map(median));
    found.joined.push(median(joined));
    found.reported.push(...solved.displays.map(({ error }) => error));
    found.degrees.push(
      (Math.abs(Math.atan2(d[1] - a[1], d[0] - a[0]) - Math.atan2(b[1] - a[1], b[0] - a[0]) - Math.PI / 2) * 180) /
        Math.PI,
    );
  }
  for (const [name, values] of Object.entries(found))
    console.error(`alignment, ${name}: ${Math.min(...values).toFixed(2)} to ${Math.max(...values).toFixed(2)}`);
  return [
    atMost('alignment: the worst projector’s median error, in its pixels', Math.max(...found.placed), 1),
    atMost('alignment: the worst median gap in the overlaps, in pixels', Math.max(...found.joined), 1),
    atMost(
      'alignment: seconds for one projector, with its search',
      ((PATTERNS + TRAILING_PATTERNS) * PATTERN_MILLISECONDS) / 1000 + Math.max(...found.search),
      15,
    ),
  ];
}
