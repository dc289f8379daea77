// A lamp's beam in the 3D preview: a cone of lit haze, which fades with distance and towards its edge.
varying vec3 light;
varying vec3 facing;
varying vec3 towardsEye;
varying float along;

#ifdef VERTEX
void main() {
  vec4 seen = modelViewMatrix * instanceMatrix * vec4(position, 1.0);
  light = pow(instanceColor + 1e-12, vec3(1.0 / 2.2));
  facing = mat3(modelViewMatrix * instanceMatrix) * normal;
  towardsEye = -seen.xyz;
  along = position.z;
  gl_Position = projectionMatrix * seen;
}
#else
void main() {
  float thickness = abs(dot(normalize(facing), normalize(towardsEye)));
  float left = clamp(1.0 - along, 0.0, 1.0);
  gl_FragColor = vec4(light * thickness * thickness * left * (0.1 + 0.3 * left * left), 1.0);
}
#endif
