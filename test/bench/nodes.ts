// Patches for a benchmark, in few words.

/** `inputs` names, for each input, the node whose `out` is wired to it. */
export const node = (type, inputs = {}, params = {}) => ({
  type,
  params,
  inputs: Object.fromEntries(Object.entries(inputs).map(([name, from]) => [name, `${from}.out`])),
});

/** Shows the node called `last`. */
export const patchOf = (nodes, stage = [1024, 512]) => ({
  format: 'fieldwork',
  version: 3,
  stage,
  nodes: { ...nodes, screen: node('output/screen', { source: 'last' }) },
});
