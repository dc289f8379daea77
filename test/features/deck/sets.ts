// Sets in few words.
import { produce } from 'immer';
import { addPatchSlot } from '../../../src/features/deck/edits';
import { node } from '../../support/nodes';

export const patchOf = (nodes, more = {}) => ({
  format: 'fieldwork',
  version: 3,
  title: 'Set',
  stage: [128, 64],
  nodes,
  ...more,
});
export const screen = (source) => node('output/screen', {}, { source });
export const clip = (file, column, params = {}, layer = 1) => ({
  type: 'set/clip',
  at: [column, layer],
  params: { file, ...params },
});

/** A patch of one colour, whose knob `flat.colour` is exposed. */
export const flat = (colour, title = colour) =>
  patchOf(
    {
      flat: { ...node('generator/constant', { colour }), at: [0, 0], exposed: ['colour'] },
      screen: { ...screen('flat'), at: [220, 0] },
    },
    { title },
  );

/** A node that holds a patch without subpatches or media. */
export function held({ format: _format, version: _version, nodes, ...sections }, column, layer = 1) {
  return { type: 'set/patch', label: sections.title, at: [column, layer], nodes, sections };
}

export function setOf(slots, params = {}, { wires = {}, nodes = {}, ...more } = {}) {
  const deck = { ...node('set/deck', params, wires), at: [0, 0], nodes: slots };
  return patchOf({ deck, screen: { ...screen('deck'), at: [240, 0] }, ...nodes }, more);
}

/** Any patch in the first slot of a deck that has its stage and its tempo, put there as the editor does it. */
export function inSlot(patch) {
  const { stage, tempo: { bpm } = {} } = patch;
  return produce(
    setOf({}, { slot1: 1 }, { stage, tempo: { bpm } }),
    (draft) => void addPatchSlot(draft, 'deck', { column: 1, layer: 1 }, patch),
  );
}
