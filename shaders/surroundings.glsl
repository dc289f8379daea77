// The light that comes from all round a scene, which its solids reflect. Directions are of unit length.

// A panorama has -z in its middle, and the zenith along its top.
vec2 panoramaUv(vec3 way) {
  return vec2(atan(way.x, 1e-9 - way.z), asin(clamp(way.y, -1.0, 1.0))) * vec2(0.15915494, 0.31830989) + 0.5;
}

vec3 panoramaWay(vec2 uv) {
  vec2 angles = (uv - 0.5) * vec2(6.2831853, 3.1415927);
  return vec3(sin(angles.x) * cos(angles.y), sin(angles.y), -cos(angles.x) * cos(angles.y));
}

// `blurred` holds four small panoramas, one above the other, for roughnesses of 0.25, 0.5, 0.75 and 1.
vec3 blurredLight(sampler2D blurred, vec2 uv, float layer) {
  return textureLod(blurred, vec2(uv.x, 0.25 * (layer + clamp(uv.y, 0.5 / 48.0, 47.5 / 48.0))), 0.0).rgb;
}

// At a roughness of 1, it is the light on a matte surface that faces that way.
vec3 surroundingLight(sampler2D sharp, sampler2D blurred, vec3 way, float roughness) {
  vec2 uv = panoramaUv(way);
  float place = 4.0 * clamp(roughness, 0.0, 1.0), layer = min(floor(place), 3.0);
  vec3 smoother = layer > 0.0
    ? blurredLight(blurred, uv, layer - 1.0)
    : textureLod(sharp, vec2(uv.x, clamp(uv.y, 0.01, 0.99)), 3.0 * place * place).rgb;
  return mix(smoother, blurredLight(blurred, uv, layer), layer > 0.0 ? place - layer : place * place * place);
}

// A lamp of a studio. A rough surface sees it wider and dimmer.
float softbox(vec3 way, vec3 towards, vec2 size, float blur) {
  vec3 across = normalize(vec3(towards.z, 0.0, -towards.x));
  vec2 off = abs(vec2(dot(way, across), dot(way, cross(towards, across)))) / max(dot(way, towards), 1e-3);
  vec2 cover = smoothstep(-1.0, 1.0, (size - off) / blur) - smoothstep(-1.0, 1.0, (-size - off) / blur);
  return cover.x * cover.y;
}

// What there is to reflect where a scene has no sky: a dim room with a warm key, a cool strip and a lamp behind.
vec3 studioLight(vec3 way, float roughness) {
  float blur = 0.04 + 2.2 * roughness * roughness;
  vec3 room = mix(vec3(0.03, 0.027, 0.025), vec3(0.13, 0.15, 0.19) + 0.1 * way.y, smoothstep(-blur, blur, way.y));
  return room
    + vec3(2.6, 2.4, 2.1) * softbox(way, vec3(-0.48, 0.64, 0.6), vec2(0.5, 0.3), blur)
    + vec3(1.2, 1.6, 2.2) * softbox(way, vec3(0.96, 0.1, 0.26), vec2(0.14, 0.7), blur)
    + vec3(1.4) * softbox(way, vec3(-0.36, 0.48, -0.8), vec2(0.6, 0.12), blur);
}
