// What a scene's materials add to those of three.js: a field as their texture, conversion to sRGB, and fog.
varying vec2 sceneUv;
varying vec3 sceneEye;
uniform float sceneGlow;

#ifdef TEXTURED
uniform sampler2D sceneTexture;
uniform float sceneTiles;
#endif
#ifdef AT_POINTS
varying vec4 sceneTint;
#endif

#ifdef FADES
uniform float sceneOpacity;
#endif

// What multiplies the material's own colour, in linear light.
vec4 painted() {
    vec4 paint = vec4(1.0);
#ifdef FADES
  // Fading by a dither needs no sorting, so it works for any material.
  if (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) >= sceneOpacity) discard;
#endif
#ifdef TEXTURED
  // The opposite edges of an untiled texture must not bleed into each other.
  vec2 margin = 0.5 / vec2(textureSize(sceneTexture, 0)), uv = sceneUv * sceneTiles;
  paint = texture(sceneTexture, sceneTiles > 1.0 ? uv : clamp(uv, margin, 1.0 - margin));
  paint.rgb /= max(paint.a, 1e-4);
#ifdef OPAQUE
  if (paint.a < 0.5) discard;
#endif
#endif
#ifdef AT_POINTS
  paint *= sceneTint;
#endif
#if defined(TEXTURED) || defined(AT_POINTS)
  paint = sRGBTransferEOTF(paint);
#endif
  return paint;
}

vec4 shown(vec4 light) {
#if !defined(UNLIT) && !defined(FULL_LIGHT)
  // Bright light bends towards white instead of clipping, and everything below the knee is left exact.
  const float KNEE = 0.7;
  vec3 over = max(light.rgb - KNEE, 0.0);
  light.rgb += over / (1.0 + over / (1.0 - KNEE)) - over;
#endif
  vec3 colour = sRGBTransferOETF(clamp(light, 0.0, 1e4)).rgb;
  float clear = exp(-skyFog * skyFog * dot(sceneEye, sceneEye));
#ifdef ADDED
  return vec4(colour * clear, light.a);
#else
  #ifdef SKY_FIELD
  // Fog takes the sky's colours, but not its details.
  vec3 air = toShown(surroundingLight(skySharp, skyBlurred, normalize(sceneEye), 0.5 * sqrt(clear)));
#else
  vec3 air = skyAt(normalize(sceneEye));
#endif
  return vec4(mix(air + grain(), colour, clear), light.a);
#endif
}
