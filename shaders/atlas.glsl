// A cube of cells, whose slices lie side by side in a picture, `columns` to a row. Places in it run from -1 to 1.
vec3 atlasPlace(ivec2 pixel, int cells, int columns) {
  ivec2 tile = pixel / cells;
  return (vec3(pixel - tile * cells, tile.y * columns + tile.x) + 0.5) * (2.0 / float(cells)) - 1.0;
}

vec4 readAtlas(sampler2D atlas, int cells, int columns, vec3 place) {
  vec3 at = clamp((0.5 + 0.5 * place) * float(cells) - 0.5, 0.0, float(cells) - 1.0001);
  vec2 slices = floor(at.z) + vec2(0.0, 1.0), rows = floor((slices + 0.5) / float(columns));
  vec4 pixels = at.xyxy + 0.5 + float(cells) * vec4(slices - rows * float(columns), rows).xzyw;
  pixels /= vec2(textureSize(atlas, 0)).xyxy;
  return mix(textureLod(atlas, pixels.xy, 0.0), textureLod(atlas, pixels.zw, 0.0), fract(at.z));
}
