// Draws one surface into a layer's maps: the position in the field that each pixel shows, or the weight of its light.
// The table has a row for each surface. geometry/surface-table.ts writes it, and defines the names of its columns.
uniform sampler2D table;
uniform int surface;

vec4 entry(int row, int column) {
  return texelFetch(table, ivec2(column, row), 0);
}

// Where a point of a surface lies on its display, times a depth.
vec3 placeOf(int row, vec2 uv) {
  int cells = int(entry(row, COUNTS).x);
  vec2 cell = clamp(floor(uv * float(cells)), 0.0, float(cells - 1)), within = uv * float(cells) - cell;
  int low = GRID + int(cell.y) * (cells + 1) + int(cell.x), high = low + cells + 1;
  vec2 below = mix(entry(row, low).xy, entry(row, low + 1).xy, within.x);
  vec2 above = mix(entry(row, high).xy, entry(row, high + 1).xy, within.x);
  vec3 bent = vec3(mix(below, above, within.y), 1.0);
  return bent * mat3(entry(row, TO_PLACE).xyz, entry(row, TO_PLACE + 1).xyz, entry(row, TO_PLACE + 2).xyz);
}

#ifdef VERTEX
out vec2 roughUv;

// The surface's cells, and a ring of cells for the margin.
void main() {
  const ivec2 CORNERS[6] = ivec2[](ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 0), ivec2(1, 1), ivec2(0, 1));
  int cells = int(entry(surface, COUNTS).x), cell = gl_VertexID / 6;
  vec2 line = vec2(ivec2(cell % (cells + 2), cell / (cells + 2)) + CORNERS[gl_VertexID % 6] - 1);
  vec2 inner = clamp(line, 0.0, float(cells));
  roughUv = inner / float(cells) + (line - inner) * entry(surface, MARGIN).xy;
  vec3 place = placeOf(surface, roughUv);
  gl_Position = vec4(place.xy, 0.0, place.z);
}
#else
in vec2 roughUv;
out vec4 result;

// How much of the pixel the surface covers. It is sampled at 16 points, so that surfaces that meet add up to 1, at
// corners too.
float coverOf(vec2 uv, mat2 perPixel) {
  vec2 edgeWidth = 0.125 * vec2(length(vec2(perPixel[0].x, perPixel[1].x)), length(vec2(perPixel[0].y, perPixel[1].y)));
  float cover = 0.0;
  for (int at = 0; at < 16; at++) {
    vec2 point = uv + perPixel * ((vec2(at, at * 5 % 16) - 7.5) / 18.0);
    vec2 inside = clamp(0.5 + min(point, 1.0 - point) / (0.75 * edgeWidth), 0.0, 1.0);
    cover += inside.x * inside.y / 16.0;
  }
  return cover;
}

vec3 positionOf(vec2 uv) {
  vec4 odds = entry(surface, SEAMS);
  vec4 along = odds * uv.xyxy / (1.0 + (odds - 1.0) * uv.xyxy);
  uv = mix(along.xw, along.zy, uv.yx);
  vec4 below = mix(entry(surface, FIELD), entry(surface, FIELD + 1), uv.x);
  vec4 above = mix(entry(surface, FIELD + 3), entry(surface, FIELD + 2), uv.x);
  vec4 position = mix(below, above, uv.y);
  return position.xyz / position.w;
}

// What a surface's mask and soft edges leave of its signal.
float opacityOf(int row, vec2 uv, vec2 place) {
  vec4 display = entry(row, DISPLAY), first = entry(row, MASK);
  int corners = int(entry(row, COUNTS).z);
  vec2 found = vec2(1e12, first.z);
  for (int at = 0; at < corners; at++)
    found = maskSide(found, entry(row, MASK + (at + 1) % corners).xy, entry(row, MASK + at).xy, place, display.xy);
  return softEdges(uv, entry(row, EDGES), display.z) * (corners > 0 ? maskCover(found, first.w, display.xy) : 1.0);
}

// What one surface brings to a place in a blend. x is its claim on the light there, which falls smoothly to nothing at
// the edge of what it lights. y is its opacity in linear light, and z the light that its projector gives for black.
vec3 claimOf(int row, vec3 position) {
  vec3 depthUv = vec4(position, 1.0) * mat3x4(entry(row, TO_UV), entry(row, TO_UV + 1), entry(row, TO_UV + 2));
  vec2 uv = depthUv.xy / depthUv.z;
  vec3 place = placeOf(row, uv);
  vec2 inFrame = 0.5 - 0.5 * abs(place.xy / place.z), inward = min(min(uv, 1.0 - uv), inFrame);
  vec4 display = entry(row, DISPLAY);
  float black = place.z > 0.0 && (row == surface || min(inFrame.x, inFrame.y) > 0.0) ? display.w : 0.0;
  if (row != surface && (place.z <= 0.0 || min(inward.x, inward.y) < -1e-4)) return vec3(0.0, 0.0, black);
  // Along an edge that two surfaces have in common, the floor leaves the other axis to decide.
  vec2 floored = max(inward, 1e-4);
  float opacity = pow(opacityOf(row, clamp(uv, 0.0, 1.0), place.xy / place.z), display.z);
  return vec3(pow(floored.x * floored.y, 2.0) * opacity, opacity, black);
}

// Red, green and blue multiply the signal. Alpha is linear light to add, which evens out the black.
vec4 weightOf(vec2 uv, vec2 place) {
  vec4 colour = entry(surface, COLOUR), display = entry(surface, DISPLAY);
  int partners = int(entry(surface, COUNTS).y);
  if (partners == 0) return vec4(colour.rgb * opacityOf(surface, uv, place), 0.0);
  vec3 position = positionOf(uv), all = vec3(0.0);
  float own = 0.0;
  for (int at = -1; at < partners; at++) {
    vec3 claim = claimOf(at < 0 ? surface : int(entry(surface, PARTNERS + at).x), position);
    if (at < 0) own = claim.x;
    all = vec3(all.x + claim.x, max(all.y, claim.y), all.z + claim.z);
  }
  float share = all.y * own / max(all.x, 1e-30);
  return vec4(colour.rgb * pow(share, 1.0 / display.z), share * max(colour.a - all.z, 0.0) / (1.0 - display.w));
}

// From the middle of the display.
vec2 pixelOf(vec2 uv, vec2 size) {
  vec3 place = placeOf(surface, uv);
  return 0.5 * size * place.xy / place.z;
}

void main() {
  vec2 size = entry(surface, DISPLAY).xy, place = 2.0 * gl_FragCoord.xy / size - 1.0;
  // Vertices are rounded to a fraction of a pixel, and one step of Newton's method takes that error out.
  const float STEP = 1.0 / 512.0;
  vec2 reached = pixelOf(roughUv, size);
  mat2 perUv = mat2(pixelOf(roughUv + vec2(STEP, 0.0), size) - reached, pixelOf(roughUv + vec2(0.0, STEP), size) - reached) / STEP;
  // Where a mesh folds over, there is no way back from a pixel.
  if (abs(determinant(perUv)) < 1e-3) discard;
  mat2 perPixel = inverse(perUv);
  vec2 uv = roughUv + perPixel * (0.5 * size * place - reached);
  float cover = coverOf(uv, perPixel);
  uv = clamp(uv, 0.0, 1.0);
#if defined(POSITIONS)
  // The surface that covers most of the pixel gives its position.
  gl_FragDepth = 0.75 - min(cover, 0.5);
  result = vec4(positionOf(uv), 1.0);
#elif defined(WEIGHTS)
  result = cover * weightOf(uv, place);
#else
  result = vec4(cover * opacityOf(surface, uv, place));
#endif
}
#endif
