// The helpers that twigl's shortest mode takes for granted. The noises have its range and scale, but another pattern.
// It needs noise.glsl and own-noise.glsl.
const float own_PI = PI;
const float own_PI2 = TAU;

vec3 own_hsv(float hue, float saturation, float value) {
  vec3 away = abs(mod(6.0 * hue - vec3(0.0, 2.0, 4.0) + 3.0, 6.0) - 3.0);
  return value * (1.0 - saturation * clamp(away - 1.0, 0.0, 1.0));
}

mat2 own_rotate2D(float angle) {
  vec2 turned = vec2(cos(angle), sin(angle));
  return mat2(turned, -turned.y, turned.x);
}

mat3 own_rotate3D(float angle, vec3 axis) {
  vec3 unit = normalize(axis);
  mat3 along = outerProduct(unit, unit);
  mat3 around = mat3(cross(unit, vec3(1, 0, 0)), cross(unit, vec3(0, 1, 0)), cross(unit, vec3(0, 0, 1)));
  return along + cos(angle) * (mat3(1.0) - along) + sin(angle) * around;
}

float own_fsnoise(vec2 p) {
  return float(noiseHash(floatBitsToUint(p.x) + noiseHash(floatBitsToUint(p.y))) >> 8) / 16777216.0;
}
float own_fsnoiseDigits(vec2 p) { return own_fsnoise(p); }

float own_snoise3D(vec3 p) { return 2.0 * plainNoise(p) - 1.0; }
float own_snoise2D(vec2 p) { return own_snoise3D(vec3(p, 0.0)); }
float own_snoise4D(vec4 p) { return 0.7 * (own_snoise3D(p.xyz + 0.5 * p.w) + own_snoise3D(p.zxy - 0.5 * p.w + 17.0)); }
