// Patches for a benchmark, in few words.
import { node } from '../support/nodes';

/** Shows the node called `last`. */
export const patchOf = (nodes, stage = [1024, 512]) => ({
  format: 'fieldwork',
  version: 3,
  stage,
  nodes: { ...nodes, screen: node('output/screen', {}, { source: 'last' }) },
});
