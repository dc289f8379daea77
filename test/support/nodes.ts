// Nodes in few words.

/** A wire without an output means `out`. */
export function node(type, params = {}, wires = {}, depths?) {
  const inputs = Object.entries(wires).map(([name, wire]) => [name, wire.includes('.') ? wire : `${wire}.out`]);
  return { type, params, inputs: Object.fromEntries(inputs), ...(depths && { depths }) };
}

export const shape = (params = {}) => node('scene/shape', params);
export const group = (...ids) => node('scene/group', {}, Object.fromEntries(ids.map((id, at) => ['abcdef'[at], id])));
