import { afterEach, expect, test, vi } from 'vitest';
import { VideoElement } from '../../../src/features/media/browser/video-element';

afterEach(() => vi.unstubAllGlobals());

test('an earlier frame that is presented during a seek does not pass for the seek’s own', async () => {
  const callbacks = [];
  const element = Object.assign(new EventTarget(), {
    requestVideoFrameCallback: (callback) => callbacks.push(callback),
  });
  vi.stubGlobal('document', { createElement: () => element });
  const video = new VideoElement();
  const present = async (mediaTime) => {
    for (const callback of callbacks.splice(0)) callback(0, { mediaTime });
    await new Promise((resolve) => setImmediate(resolve));
  };
  const done = vi.fn();
  element.currentTime = 1.9;
  void video.presented('seeked').then(done);
  await present(0);
  expect(done).not.toHaveBeenCalled();
  await present(1.9);
  expect(done).toHaveBeenCalled();
});
