// Counts what a page really asks of the browser: the bytes of its textures, the programs it links, and its decoders.

const BYTES = { [0x8814]: 16, [0x8d70]: 16, [0x881a]: 8 };

/** Follows one context from now on. */
export function meterOf(gl) {
  const sizes = new Map();
  const meter = {
    links: 0,
    get textureBytes() {
      return [...sizes.values()].reduce((sum, bytes) => sum + bytes, 0);
    },
  };
  const after = (name, record) => {
    const original = gl[name].bind(gl);
    gl[name] = (...given) => (record(...given), original(...given));
  };
  const store = (target, format, pixels) =>
    sizes.set(
      gl.getParameter(target === gl.TEXTURE_2D ? gl.TEXTURE_BINDING_2D : gl.TEXTURE_BINDING_2D_ARRAY),
      pixels * (BYTES[format] ?? 4),
    );
  after('linkProgram', () => meter.links++);
  after('deleteTexture', (texture) => sizes.delete(texture));
  after('texStorage2D', (target, _, format, width, height) => store(target, format, width * height));
  after('texImage3D', (target, _, format, width, height, depth) => store(target, format, width * height * depth));
  after('texImage2D', (target, _, format, ...rest) => {
    const { displayWidth, displayHeight, videoWidth, videoHeight, width, height } = rest[2] ?? {};
    const isSource = rest.length === 3;
    store(
      target,
      format,
      isSource ? (displayWidth ?? videoWidth ?? width) * (displayHeight ?? videoHeight ?? height) : rest[0] * rest[1],
    );
  });
  return meter;
}

const open = new Set();
/** How many video decoders are open, and the most that have been at once. */
export const decoders = {
  most: 0,
  get open() {
    for (const decoder of open) if (decoder.state === 'closed') open.delete(decoder);
    return open.size;
  },
};
window.VideoDecoder = class extends VideoDecoder {
  constructor(init) {
    super(init);
    open.add(this);
    decoders.most = Math.max(decoders.most, decoders.open);
  }
};
