// Twelve surfaces that fill a display, against the plain frame of the same size.
import crossings from '../../patches/crossings.json';
import tide from '../../patches/tide.json';
import { catalog } from '../../src/apps/catalog';
import { Mapper } from '../../src/features/venue/browser/mapper';
import { PLAIN_DISPLAY, PLAIN_SURFACE, PLAIN_VENUE, rectangle } from '../../src/features/venue/venue';
import { atMost, ours, pictureOf, race, requireSame } from './race';

const SIZE = [1280, 720];
const pause = () => new Promise((resolve) => setTimeout(resolve));

/** `moved` takes one corner of the sixth over its neighbours. */
function tiles(moved = 0) {
  return Array.from({ length: 12 }, (_, index) => {
    const part = [(index % 4) / 4, (index >> 2) / 3, ((index % 4) + 1) / 4, ((index >> 2) + 1) / 3];
    const corners = rectangle(...part.map((share) => 2 * share - 1));
    return {
      ...PLAIN_SURFACE,
      part,
      corners:
        index === 5
          ? corners.with(
              2,
              corners[2].map((side) => side + moved),
            )
          : corners,
    };
  });
}

async function mapped(patch, displays) {
  const running = await ours(patch);
  const mapper = new Mapper(running.scheduler, running.gpu, catalog);
  const venueOf = (moved) => ({
    ...PLAIN_VENUE,
    displays: Array.from({ length: displays }, () => ({ ...PLAIN_DISPLAY, surfaces: tiles(moved) })),
  });
  let current = venueOf(0);
  const want = () => {
    const sizes = current.displays.map(() => SIZE);
    const views = sizes.map((size, display) => ({ key: `display${display}`, size, sizes, venue: current, display }));
    running.scheduler.setCorrection({ size: mapper.want(views) }, {});
    return views;
  };
  want();
  await running.scheduler.ready(pause);
  const frame = () => {
    const views = want();
    running.frame();
    for (const { key } of views) mapper.show(key);
  };
  return { ...running, frame, drag: (moved) => (current = venueOf(moved)) };
}

/** How many passes of a step are drawn in ten frames. */
function stepsIn({ scheduler: { renderer }, frame }) {
  let count = 0;
  frame();
  renderer.timed = ({ schedule }, draw) => {
    const before = renderer.draws;
    draw();
    if (schedule !== 'frame') count += renderer.draws - before;
  };
  for (let frames = 0; frames < 10; frames++) frame();
  if (count === 0) throw new Error('The patch runs no simulation.');
  return count;
}

export async function venue() {
  const patch = { ...tide, stage: SIZE };
  const plain = await ours(patch);
  const twelve = await mapped(patch, 1);
  requireSame('The twelve surfaces', pictureOf(twelve), pictureOf(plain), 0.1);
  const ratio = await race({ twelve, plain }, { rounds: 15, frames: 5 });

  const { programs } = twelve.scheduler.renderer;
  const counts = () => programs.compiled + twelve.gpu.renderer.info.programs.length;
  const before = counts();
  let most = before;
  for (let moved = -0.1; moved < 0.2; moved += 0.02) {
    twelve.drag(moved);
    twelve.frame();
    most = Math.max(most, counts());
  }
  return [
    atMost('venue: Tide on twelve surfaces / its plain frame', ratio('twelve', 'plain'), 1.25),
    atMost('venue: programs compiled by dragging a corner over other surfaces', most - before, 0),
    atMost(
      'venue: simulation passes of Crossings with two displays / with one',
      stepsIn(await mapped(crossings, 2)) / stepsIn(await mapped(crossings, 1)),
      1,
    ),
  ];
}
