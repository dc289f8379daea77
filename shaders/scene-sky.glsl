// A world's sky, which the backdrop shows and solids fade into.
uniform vec3 skyZenith, skyHorizon, skyGlow, skySun;
uniform float skyFog;

// The sky's colour, as a display shows it, in a direction of unit length.
vec3 skyAt(vec3 way) {
  float low = 1.0 - clamp(way.y, 0.0, 1.0);
  float near = 1.0 - dot(way, skySun);
  float halo = 0.55 / (1.0 + 5.0 * near) + 0.45 / (1.0 + 120.0 * near) - 0.05;
  return mix(skyZenith, skyHorizon, low * low * low * low) + skyGlow * halo;
}

// Dither of less than half an 8-bit step either way, which breaks up bands and leaves a flat colour as it is.
float grain() {
  return (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) * (0.9 / 255.0);
}
