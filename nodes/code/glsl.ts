import { defineCodeNode, codePort } from '../../src/features/code/define';
import { readField } from '../../src/features/code/field';
import { readShader, isIsfOrShadertoy } from '../../src/features/code/isf/shader';

const START = `// Each uniform becomes an input.
uniform float waves = 6.0; // 1..20 How many there are.
uniform vec3 tint = vec3(1.0, 0.5, 0.2); // Their colour.

// The colour at p, where y runs from -1 to 1.
vec4 main(vec3 p) {
  float bend = noise(p + 0.1 * t);
  float wave = sin(waves * (p.y + bend) - t);
  return vec4(tint * (0.5 + 0.5 * wave), 1.0);
}
`;

export default defineCodeNode({
  doc: 'A field that you write in GLSL. Its uniforms become inputs, and it fuses as any other node does.',
  aliases: ['shader', 'code', 'custom', 'function', 'script', 'jit.gl.pix'],
  sources: { code: codePort('A function main of the position p, and whatever it needs.', START) },
  read: ([code = ''], sources) => (isIsfOrShadertoy(code) ? readShader(code, '', sources) : readField(code, sources)),
});
