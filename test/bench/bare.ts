// The least that a hand-written contender needs of WebGL2.
import { capabilitiesOf } from '../../src/core/gpu/formats';

const COVER =
  'void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }';
const HEAD = '#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n';

export function bareContext(width, height) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  return canvas.getContext('webgl2', {
    alpha: false,
    antialias: false,
    depth: false,
    powerPreference: 'high-performance',
  });
}

/** Without a vertex shader, three vertices cover the target. Returns a function that selects it and sets uniforms. */
export function bareProgram(gl, fragment, vertex = COVER) {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, HEAD + source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  const places = {};
  return (uniforms = {}) => {
    gl.useProgram(program);
    let unit = 0;
    for (const [name, value] of Object.entries(uniforms)) {
      const place = (places[name] ??= gl.getUniformLocation(program, name));
      if (value instanceof WebGLTexture) {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, value);
        gl.uniform1i(place, unit++);
      } else gl[`uniform${value.length ?? 1}fv`](place, [value].flat());
    }
  };
}

/** A covering pass with uniforms, by type. On the CPU they travel as ours do, which is the faster way there. */
export function knobProgram(gl, knobs, fragment) {
  const each = (write) =>
    Object.entries(knobs)
      .flatMap(([type, names]) => names.map((name) => write(type, name)))
      .join('\n');
  if (!capabilitiesOf(gl).software) return bareProgram(gl, each((type, name) => `uniform ${type} ${name};`) + fragment);
  return bareProgram(
    gl,
    `${each((type, name) => `flat in ${type} ${name}_;\n#define ${name} ${name}_`)}\n${fragment}`,
    each((type, name) => `uniform ${type} ${name}; flat out ${type} ${name}_;`) +
      COVER.replace('{', `{ ${each((_, name) => `${name}_ = ${name};`)}`),
  );
}
