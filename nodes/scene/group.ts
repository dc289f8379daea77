import { scene } from '../../src/core/node';
import { defineScene } from '../../src/features/scene/define';
import { group } from '../../src/features/scene/parts';

const NAMES = [...'abcdefghijkl'];

export default defineScene({
  doc: 'Puts solids, lights, skies and cameras into one scene. Another socket appears as each is wired.',
  aliases: ['merge', 'combine', 'join', 'world', '3d'],
  gives: 'All of them together.',
  inputs: Object.fromEntries(
    NAMES.map((name, at) => [name, scene('A part of it.', at > 1 ? { with: NAMES[at - 1] } : {})]),
  ),
  describe: (inputs) => group(Object.values(inputs)),
});
