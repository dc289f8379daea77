// What an ISF shader's second and later images show on the command line. It is the text of a GLSL node.
vec4 main(vec3 p) {
  vec2 cell = floor(4.0 * p.xy);
  vec3 colour = 0.5 + 0.4 * cos(p.x + vec3(4.0, 2.0, 0.0) + 1.5 * p.y);
  float arrow = step(abs(p.x), 0.35 - 0.5 * p.y) * step(-0.3, p.y);
  return vec4(mix(colour * (0.6 + 0.4 * mod(cell.x + cell.y, 2.0)), vec3(1.0), arrow), 1.0);
}
