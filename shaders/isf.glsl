// What a host gives an ISF shader to read its images, whose bottom row comes first. They have no smaller copies, so a
// bias changes nothing. A name that begins with `own_` is seen by the artist's code without that.
vec4 own_IMG_NORM_PIXEL(sampler2D image, vec2 uv) { return textureLod(image, uv, 0.0); }
vec4 own_IMG_NORM_PIXEL(sampler2D image, vec2 uv, float bias) { return textureLod(image, uv, 0.0); }

vec2 own_IMG_SIZE(sampler2D image) { return vec2(textureSize(image, 0)); }

vec4 own_IMG_PIXEL(sampler2D image, vec2 pixel) { return textureLod(image, pixel / own_IMG_SIZE(image), 0.0); }
vec4 own_IMG_PIXEL(sampler2D image, vec2 pixel, float bias) { return own_IMG_PIXEL(image, pixel); }
vec4 own_texture2DRect(sampler2D image, vec2 pixel) { return own_IMG_PIXEL(image, pixel); }

vec4 own_texture2D(sampler2D image, vec2 uv) { return textureLod(image, uv, 0.0); }
vec4 own_texture2D(sampler2D image, vec2 uv, float bias) { return textureLod(image, uv, 0.0); }
vec4 own_texture2DLod(sampler2D image, vec2 uv, float level) { return textureLod(image, uv, level); }

// A corner of the two triangles that cover the target, from 0 to 1.
vec2 isfCorner(int vertex) {
  return vec2((50 >> vertex) & 1, (44 >> vertex) & 1);
}
