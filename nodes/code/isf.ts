import { defineCodeNode, codePort } from '../../src/features/code/define';
import { readShader } from '../../src/features/code/isf/shader';

const START = `/*{
  "ISFVSN": "2",
  "INPUTS": [{ "NAME": "bands", "TYPE": "float", "DEFAULT": 2, "MIN": 0, "MAX": 10 }]
}*/

// Paste an ISF or a Shadertoy shader over this one.
void main() {
  vec2 uv = isf_FragNormCoord;
  vec3 turns = bands * uv.x + uv.y * vec3(0.0, 0.3, 0.6);
  gl_FragColor = vec4(0.5 + 0.5 * cos(6.2832 * turns + TIME), 1.0);
}
`;

export default defineCodeNode({
  doc: 'Runs an ISF shader, or a plain one from glslsandbox, glslCanvas or twigl. Paste it here, or drop its files on the canvas.',
  aliases: ['glslsandbox', 'twigl', 'book of shaders', 'shader', 'interactive shader format', 'vdmx', 'fs', 'frag'],
  sources: {
    code: codePort('The fragment shader, with its header.', START),
    vertex: codePort('The vertex shader, if it has one.', ''),
  },
  read: ([code = '', vertex = ''], sources) => readShader(code, vertex, sources),
});
