// One LED of the 3D preview: a hot core in a halo. An unlit LED stays faintly visible, so that the form can be seen.
varying vec3 light;
// The width of the sprite, in pixels.
varying float width;
// Whether this draws the unlit bodies, which need a sprite only as wide as the core.
uniform bool bodies;

#ifdef VERTEX
attribute vec4 place;
attribute vec4 sent;
uniform float spacing;
uniform float rows;

void main() {
  vec4 seen = modelViewMatrix * vec4(place.xyz, 1.0);
  // The values sent are linear power, so they are gamma-encoded for the screen.
  light = pow(min(sent.rgb + sent.a, 1.0) + 1e-12, vec3(1.0 / 2.2));
  width = clamp(1.6 * spacing * rows * projectionMatrix[1][1] / -seen.z, 3.0, 250.0);
  gl_PointSize = bodies ? 0.19 * width + 2.0 : width;
  gl_Position = place.w > 0.0 && (bodies || sent != vec4(0.0)) ? projectionMatrix * seen : vec4(4.0, 4.0, 4.0, 1.0);
}
#else
void main() {
  float away = 2.0 * length(gl_PointCoord - 0.5) * (bodies ? 0.19 + 2.0 / width : 1.0);
  float core = clamp((0.19 - away) * 0.5 * width + 0.5, 0.0, 1.0);
  float halo = 0.6 * pow(max(1.0 - away, 0.0), 2.6);
  float peak = max(light.r, max(light.g, light.b));
  float heat = 0.45 * peak * peak * peak * max(1.0 - away / 0.16, 0.0);
  gl_FragColor = vec4(bodies ? vec3(0.075 * core) : light * max(core, halo) + heat, 1.0);
}
#endif
