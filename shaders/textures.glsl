vec2 stageUv(vec3 p) {
  return p.xy * (0.5 / STAGE) + 0.5;
}

float inside(vec2 uv) {
  return float(uv == clamp(uv, 0.0, 1.0));
}

vec4 read(sampler2D image, vec2 uv) {
  return textureLod(image, uv, 0.0);
}

vec4 read(sampler2DArray stack, vec2 uv, float layer) {
  return textureLod(stack, vec3(uv, layer), 0.0);
}

// Reads one pixel. Beyond the edge it gives the nearest.
vec4 readTexel(sampler2D image, ivec2 last, ivec2 at) {
  return texelFetch(image, clamp(at, ivec2(0), last), 0);
}

vec4 readInside(sampler2D image, vec2 uv) {
  return read(image, uv) * inside(uv);
}

vec4 readInside(sampler2DArray stack, vec2 uv, float layer) {
  return read(stack, uv, layer) * inside(uv);
}

// Within 0.01 of log2, exact at powers of two, and much cheaper on some renderers. A float's bits are nearly its logarithm.
float roughLog2(float x) {
  float straight = float(floatBitsToInt(x) - 0x3f800000) / 8388608.0, part = fract(straight);
  return straight + 0.346 * part * (1.0 - part);
}

// Pictures from outside arrive premultiplied and top row first. `size` is the picture's, in pixels.
vec4 readPicture(sampler2D picture, vec2 size, vec2 uv) {
#if defined(AT_POINTS) && !defined(IN_PICTURE)
  float detail = 0.0;
#else
  // The smaller of the two rates of change picks the level of detail, so that a seam in space draws no blurred line.
  vec2 texels = uv * size;
  vec2 across = dFdx(texels), up = dFdy(texels);
  float detail = min(0.5 * roughLog2(max(min(dot(across, across), dot(up, up)), 1.0)), 5.0);
#endif
  return unpremultiply(textureLod(picture, vec2(uv.x, 1.0 - uv.y), detail) * inside(uv));
}
