// A patch of any size, in which every node counts.
const EFFECTS = [
  'space/transform',
  'colour/levels',
  'colour/palette',
  'space/kaleidoscope',
  'colour/tint',
  'image/convolution',
  'colour/invert',
];
export const ACROSS = 10;

/** Chains of ten nodes, each blended onto those before it. All reach the screen, and the last `moving` move. */
export function largePatch(count, moving = count) {
  const nodes = {};
  for (let index = 0; index < count; index++) {
    const before = `n${index - 1}.out`;
    const step = index % 10;
    const params = index < count - moving ? { speed: 0 } : {};
    const node =
      step === 0
        ? { type: 'value/lfo', params }
        : step === 1
          ? { type: 'generator/noise', params, inputs: { scale: before } }
          : step < 9
            ? { type: EFFECTS[step - 2], inputs: { source: before } }
            : { type: 'colour/blend', inputs: { layer: before, ...(index > 10 && { base: `n${index - 10}.out` }) } };
    nodes[`n${index}`] = { ...node, at: [200 * (index % ACROSS), 200 * Math.floor(index / ACROSS)] };
  }
  nodes.screen = { type: 'output/screen', at: [0, 0], inputs: { source: `n${count - 1}.out` } };
  return { format: 'fieldwork', version: 3, nodes };
}
