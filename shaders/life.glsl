// Game of Life on a wrapping board. A cell's four bytes are its last 32 generations, with the newest in bit 0.
vec4 packLives(uint lives) {
  return vec4((uvec4(lives) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
}

// A cell's history, as bits. `cell` wraps, and may be negative by up to one board's width.
uint livesAt(sampler2D board, ivec2 cell) {
  ivec2 size = textureSize(board, 0);
  uvec4 bytes = uvec4(texelFetch(board, (cell + size) % size, 0) * 255.0 + 0.5) << uvec4(0, 8, 16, 24);
  return bytes.x | bytes.y | bytes.z | bytes.w;
}

bool livesNext(sampler2D board, ivec2 cell) {
  uint block = 0u;
  for (int at = 0; at < 9; at++) block += livesAt(board, cell + ivec2(at % 3, at / 3) - 1) & 1u;
  // The block of nine counts the cell itself.
  return block == 3u || (block == 4u && (livesAt(board, cell) & 1u) == 1u);
}

// How many cells of a row are alive, differ from two generations ago, and differ from six ago.
vec3 stirringsInRow(sampler2D board, int row) {
  uvec3 sums = uvec3(0);
  for (int column = textureSize(board, 0).x - 1; column >= 0; column--) {
    uint lives = livesAt(board, ivec2(column, row));
    sums += uvec3(lives, lives ^ (lives >> 2), lives ^ (lives >> 6)) & 1u;
  }
  return vec3(sums);
}

// How alive a place is, from 0 to 1. Its x and y are in cells, and z in generations ago. Whole numbers are centres.
float aliveAt(sampler2D board, vec3 place, float smoothing) {
  vec3 share = clamp((fract(place) - 0.5) / max(smoothing, 1e-4) + 0.5, 0.0, 1.0);
  ivec2 cell = ivec2(mod(floor(place.xy) + 0.5, vec2(textureSize(board, 0))));
  uvec4 lives = uvec4(
    livesAt(board, cell),
    livesAt(board, cell + ivec2(1, 0)),
    livesAt(board, cell + ivec2(0, 1)),
    livesAt(board, cell + 1)
  ) >> uint(place.z);
  vec4 corners = mix(vec4(lives & 1u), vec4((lives >> 1) & 1u), share.z);
  vec2 sides = mix(corners.xy, corners.zw, share.y);
  return mix(sides.x, sides.y, share.x);
}
