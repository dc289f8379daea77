// Turns a HAP frame's blocks into a picture like any other from outside: premultiplied, with its top row first.
// COLOUR is 1 for DXT1, 5 for DXT5, and 0 where the GPU decodes the blocks itself.
precision highp float;
precision highp int;
out vec4 result;

// A block is four by four pixels. Unless the GPU decodes them, each texel holds the bits of one block.
#if COLOUR
uniform highp usampler2D colourPlane;
#else
uniform highp sampler2D colourPlane;
#endif
#ifdef HAS_ALPHA_PLANE
uniform highp usampler2D alphaPlane;
#endif

vec3 fromRgb565(uint bits) {
  return vec3(uvec3(bits >> 11, bits >> 5, bits) & uvec3(31, 63, 31)) / vec3(31, 63, 31);
}

// Two colours, and two bits for each pixel that choose a blend of them.
vec3 blockColour(uvec2 block, int pixel, bool mayHaveBlack) {
  uvec2 ends = uvec2(block.x & 0xffffu, block.x >> 16);
  uint choice = (block.y >> (2 * pixel)) & 3u;
  bool hasBlack = mayHaveBlack && ends.x <= ends.y;
  vec4 shares = hasBlack ? vec4(0.0, 1.0, 0.5, 0.0) : vec4(0.0, 3.0, 1.0, 2.0) / 3.0;
  return hasBlack && choice == 3u ? vec3(0.0) : mix(fromRgb565(ends.x), fromRgb565(ends.y), shares[choice]);
}

// Two levels, and three bits for each pixel that choose a blend of them, or else 0 or 1.
float blockLevel(uvec2 block, int pixel) {
  vec2 ends = vec2(block.x & 255u, (block.x >> 8) & 255u) / 255.0;
  uint eightPixels = pixel < 8 ? (block.x >> 16) | (block.y << 16) : block.y >> 8;
  int choice = int((eightPixels >> (3 * (pixel & 7))) & 7u);
  if (choice < 2) return ends[choice];
  if (ends.x > ends.y) return mix(ends.x, ends.y, float(choice - 1) / 7.0);
  return choice > 5 ? float(choice - 6) : mix(ends.x, ends.y, float(choice - 1) / 5.0);
}

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy * PIXEL_SHAPE);
  int pixel = 4 * (at.y & 3) + (at.x & 3);
#if COLOUR == 1
  vec4 colour = vec4(blockColour(texelFetch(colourPlane, at >> 2, 0).xy, pixel, true), 1.0);
#elif COLOUR == 5
  uvec4 block = texelFetch(colourPlane, at >> 2, 0);
  vec4 colour = vec4(blockColour(block.zw, pixel, false), blockLevel(block.xy, pixel));
#else
  vec4 colour = texelFetch(colourPlane, at, 0);
#endif
#ifdef YCOCG
  // Red and green hold orange and green chroma, blue the factor by which those were enlarged, and alpha the luma.
  vec2 chroma = (colour.rg - 128.0 / 255.0) / (1.0 + colour.b * 255.0 / 8.0);
  colour = vec4(colour.a + vec3(chroma.x - chroma.y, chroma.y, -chroma.x - chroma.y), 1.0);
#endif
#ifdef HAS_ALPHA_PLANE
  colour.a = blockLevel(texelFetch(alphaPlane, at >> 2, 0).xy, pixel);
#endif
  result = vec4(clamp(colour.rgb, 0.0, 1.0) * colour.a, colour.a);
}
