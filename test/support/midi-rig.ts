// A MIDIAccess with ports that a test plugs in, plays and listens to. Everything above it is real, webmidi included.

/** Runs in the page. Like a browser, it remembers across reloads whether permission was given. */
function install({ devices, answer }) {
  const access = Object.assign(new EventTarget(), { inputs: new Map(), outputs: new Map(), sysexEnabled: false });
  const known = new Map();
  const announce = (port) => {
    const event = { port, timeStamp: performance.now() };
    port.onstatechange?.(event);
    access.onstatechange?.(event);
  };
  const portOf = (name, type) => {
    const id = `${type} ${name}`;
    const port = known.get(id) ?? {
      id,
      name,
      type,
      connection: 'closed',
      async open() {
        if (name === 'Busy') throw new DOMException('Port in use', 'InvalidAccessError');
        if (this.connection === 'open') return;
        this.connection = 'open';
        setTimeout(() => announce(this));
      },
      async close() {
        this.connection = 'closed';
      },
      send(bytes) {
        if (midi.broken || this.state !== 'connected') throw new DOMException('Port is gone', 'InvalidStateError');
        midi.sent.push([...bytes]);
      },
    };
    known.set(id, port);
    return port;
  };
  const midi = {
    asked: 0,
    sent: [],
    plug(name, plugged = true) {
      for (const type of ['input', 'output']) {
        const port = portOf(name, type);
        port.state = plugged ? 'connected' : 'disconnected';
        if (port.connection !== 'closed') port.connection = plugged ? 'open' : 'pending';
        if (plugged) access[`${type}s`].set(port.id, port);
        else access[`${type}s`].delete(port.id);
        announce(port);
      }
    },
    play(bytes, name = 'Desk', timeStamp = performance.now()) {
      portOf(name, 'input').onmidimessage?.({ data: Uint8Array.from(bytes), timeStamp });
    },
  };
  for (const name of devices) midi.plug(name);
  window.midi = midi;
  navigator.permissions.query = async () => ({ state: sessionStorage.permission ?? 'prompt' });
  navigator.requestMIDIAccess =
    answer === 'unsupported'
      ? undefined
      : async () => {
          midi.asked++;
          sessionStorage.permission = answer;
          if (answer === 'denied') throw new DOMException('Permission denied', 'NotAllowedError');
          return access;
        };
}

export async function fakeMidi(page, { devices = ['Desk'], answer = 'granted' } = {}) {
  await page.addInitScript(install, { devices, answer });
  const panel = page.getByRole('region', { name: 'MIDI' });
  const playOn = (name, ...messages) =>
    page.evaluate(([device, all]) => all.forEach((bytes) => window.midi.play(bytes, device)), [name, messages]);
  const show = () => page.getByRole('tab', { name: 'MIDI' }).click();
  return {
    panel,
    show,
    playOn,
    play: (...messages) => playOn('Desk', ...messages),
    plug: (name, plugged) => page.evaluate((all) => window.midi.plug(...all), [name, plugged]),
    read: (key) => page.evaluate((name) => window.midi[name], key),
    async enable() {
      await show();
      await panel.getByRole('button', { name: 'Enable MIDI' }).click();
      await panel.getByRole('button', { name: 'Turn MIDI off' }).waitFor();
    },
  };
}
