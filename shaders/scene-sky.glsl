// A world's sky, which the backdrop shows and solids fade into.
uniform vec3 skyZenith, skyHorizon, skyGlow, skySun;
uniform float skyFog, skyAmbient;
#ifdef SKY_FIELD
uniform sampler2D skySharp, skyBlurred;
#endif

// The sky's colour, as a display shows it, in a direction of unit length.
vec3 skyAt(vec3 way) {
#ifdef SKY_FIELD
  vec2 uv = panoramaUv(way);
  return toShown(textureLod(skySharp, vec2(uv.x, clamp(uv.y, 0.001, 0.999)), 0.0).rgb);
#else
  float low = 1.0 - clamp(way.y, 0.0, 1.0);
  float near = 1.0 - dot(way, skySun);
  float halo = 0.55 / (1.0 + 5.0 * near) + 0.45 / (1.0 + 120.0 * near) - 0.05;
  return mix(skyZenith, skyHorizon, low * low * low * low) + skyGlow * halo;
#endif
}

// The light that a surface of this roughness mirrors from a direction.
vec3 lightFrom(vec3 way, float roughness) {
#if defined(SKY_FIELD)
  return skyAmbient * surroundingLight(skySharp, skyBlurred, way, roughness);
#elif defined(SKY_FADE)
  // The ground is taken to be a darker horizon, which gives a mirror something to show.
  float blur = 0.02 + 1.5 * roughness * roughness;
  vec3 above = skyAt(normalize(vec3(way.x, max(way.y, 0.0) + 0.3 * roughness * roughness + 1e-6, way.z)));
  return skyAmbient * mix(0.25 * toLight(skyHorizon), toLight(above), smoothstep(-blur, blur, way.y));
#else
  return studioLight(way, roughness);
#endif
}

// Dither of less than half an 8-bit step either way, which breaks up bands and leaves a flat colour as it is.
float grain() {
  return (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) * (0.9 / 255.0);
}
