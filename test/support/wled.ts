// A web server on loopback that describes itself as WLED 16 does, with that version's defaults.
import { once } from 'node:events';
import { createServer } from 'node:http';

export function wledPages() {
  const panel = { b: true, r: false, v: true, s: true, x: 0, y: 0, w: 8, h: 4 };
  return {
    '/json/si': {
      state: { on: true, bri: 128, lor: 0 },
      info: { ver: '16.0.0', name: 'Porch', leds: { count: 32, rgbw: true, matrix: { w: 8, h: 4 } } },
    },
    '/json/cfg': {
      nw: { ins: [{ ssid: 'Private' }] },
      hw: { led: { maxpwr: 850, rgbwm: 255, ins: [{ rgbwm: 2, maxpwr: 0 }], matrix: { mpc: 1, panels: [panel] } } },
      light: { 'scale-bri': 100, gc: { bri: 1, col: 2.2 } },
      if: {
        live: {
          port: 6454,
          rlm: true,
          mso: false,
          maxbri: false,
          'no-gc': true,
          timeout: 25,
          offset: 0,
          dmx: { uni: 0, addr: 1, mode: 4 },
        },
      },
    },
  };
}

/** A page that is a number is answered with that status. */
export async function fakeWled(pages = wledPages()) {
  const asked = [];
  const server = createServer(({ method, url }, response) => {
    asked.push(`${method} ${url}`);
    const page = pages[url] ?? 404;
    if (typeof page === 'number') response.writeHead(page, { location: '/elsewhere' }).end();
    else response.end(typeof page === 'string' ? page : JSON.stringify(page));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { port: server.address().port, asked, close: () => server.close().closeAllConnections() };
}
