// Both stages of a scatter whose marks are two triangles each.
// A picture stands round its head, `size` wide, and its tail points to its right.
// A band is one piece of a ribbon. Its body runs for each end in turn, as `MARK_END` says, and gives the ribbon's middle,
// direction, width and colour there. Pieces that agree on the end between them join without a gap.
#ifdef VERTEX
// Six vertices go round the corners 0, 1, 2 and 2, 1, 3.
#define MARK_CORNER ((0x312210 >> (4 * (gl_VertexID % 6))) & 3)
#define MARK_END (MARK_CORNER >> 1)
out vec2 markAt;
out vec4 markColour;

void placeMark(Mark mark, float z, bool shows) {
  vec2 scale = 0.5 * TARGET / STAGE, head = mark.head * scale + 0.5 * TARGET;
  vec2 along = normalize(mark.tail + vec2(1e-12, 0.0)), aside = vec2(-along.y, along.x);
  vec2 corner = 2.0 * vec2(MARK_END, MARK_CORNER & 1) - 1.0;
  float width = clamp(mark.size * scale.y, 0.0, LARGEST_MARK);
  markColour = finite(mark.colour);
#ifdef BAND
  // In pixels: the way from the middle, and the width.
  markAt = vec2(corner.y * (0.5 * max(width, 1.0) + 0.5), width);
  vec2 at = head + aside * markAt.x;
#else
  markAt = 0.5 + 0.5 * corner;
  vec2 at = head + 0.5 * width * (corner.x * along + corner.y * aside);
#endif
  bool sane = shows && finite(vec4(at, 0.0, 0.0)).xy == at;
  gl_Position = sane ? vec4(at * (2.0 / TARGET) - 1.0, -z / (1.0 + abs(z)), 1.0) : vec4(4.0, 4.0, 4.0, 1.0);
}
#else
in vec2 markAt;
in vec4 markColour;
out vec4 result;
#ifdef PICTURE
uniform sampler2D markPicture;
#endif

void main() {
#ifdef BAND
  vec4 cover = vec4(clamp(0.5 * max(markAt.y, 1.0) + 0.5 - abs(markAt.x), 0.0, 1.0) * min(markAt.y, 1.0));
#else
  vec4 cover = texture(markPicture, markAt);
#endif
#ifdef SOLID
  if (cover.a < 0.5) discard;
  cover /= cover.a;
#endif
  result = markColour * cover;
}
#endif
