import { afterEach, expect, test, vi } from 'vitest';
import { actionOf } from '../../../src/apps/player/keys';
import { Master } from '../../../src/core/show/master';
import { OUTPUT_WINDOW_EVENT } from '../../../src/features/venue/browser/output-windows';
import { Projector } from '../../../src/features/venue/browser/projector';
import { venueOfProjection } from '../../../src/features/venue/format';
import { playerOf, rig } from '../../support/rig';

afterEach(() => vi.unstubAllGlobals());

/** A fake canvas, whose `shows` holds a word in place of pixels. */
function canvas() {
  const made = {
    style: {},
    getContext: () => ({ getImageData: () => {}, fillRect: () => {}, drawImage: (from) => (made.shows = from.shows) }),
  };
  return made;
}

function venue() {
  const page = new EventTarget();
  vi.stubGlobal('addEventListener', page.addEventListener.bind(page));
  vi.stubGlobal('document', { createElement: canvas });

  const picture = canvas();
  const master = new Master();
  const projector = new Projector({ picture, master, fillsPage: false, createMapper: () => new Promise(() => {}) });
  const announce = (view) => page.dispatchEvent(new CustomEvent(OUTPUT_WINDOW_EVENT, { detail: { index: 0, view } }));
  return {
    projector,
    master,
    leave: () => announce(undefined),
    open: () => {
      const surface = canvas();
      const body = { querySelectorAll: () => [surface] };
      announce({ innerWidth: 8, innerHeight: 4, devicePixelRatio: 1, document: { ...body, body } });
      return surface;
    },
    draw: (word, upToDate = true, meanwhile = () => {}) => {
      const { level } = projector.prepare([8, 4], 0).values;
      meanwhile();
      picture.shows = `${word} at ${level}`;
      projector.present(upToDate);
    },
  };
}

test('the frozen frame outlasts its window, so what is being prepared is never shown', () => {
  const { projector, master, open, leave, draw } = venue();
  open();
  master.set({ frozen: true });
  draw('held');
  leave();
  expect(projector.displays.windows.get(0)).toBeUndefined();
  draw('prepared');
  const surface = open();
  draw('prepared');
  expect(surface.shows).toBe('held at 1');
  master.set({ frozen: false });
  draw('prepared');
  expect(surface.shows).toBe('prepared at 1');
});

test.each([false, true])('a new window shows nothing until the mask is compiled (frozen: %s)', (frozen) => {
  const { projector, master, open, draw } = venue();
  const mask = [
    [0, 0],
    [1, 0],
    [0, 1],
  ];
  projector.venue = venueOfProjection({ mask });
  master.set({ frozen });
  draw('unmasked');
  const surface = open();
  draw('unmasked', false);
  expect(surface.shows).toBeUndefined();
  draw('masked');
  expect(surface.shows).toBe('masked at 1');
});

test('a window that opens during Freeze, in a venue with no mask, shows the frame that was frozen', () => {
  const { master, open, draw } = venue();
  master.set({ frozen: true });
  draw('frozen');
  const surface = open();
  draw('later');
  expect(surface.shows).toBe('frozen at 1');
});

test('a freeze that comes in the middle of a frame is dimmed only once', () => {
  const { master, open, draw } = venue();
  const surface = open();
  master.set({ level: 0.5 });
  draw('first', true, () => master.set({ frozen: true }));
  draw('second');
  expect([surface.shows, surface.style.filter]).toEqual(['second at 1', 'brightness(0.5)']);
});

test('in the player, Shift turns Go into Back, and Caps Lock does not stop a blackout', () => {
  const { show } = rig({}, { sections: { cues: { a: { order: 1 }, b: { order: 2 }, c: { order: 3 } } } });
  const press = (key, shiftKey = false) => actionOf({ key, shiftKey, ctrlKey: true }, show, () => {})();
  playerOf(show).list.jump(2);
  press('Enter', true);
  press('B');
  expect([playerOf(show).list.number, show.master.state.blackout]).toEqual([1, true]);
});
