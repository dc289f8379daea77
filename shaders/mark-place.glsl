// The vertex stage of a scatter: where one point's mark lies on the target.

// In the target's pixels: `markPlace` is the head and the direction, and `markSize` the width and length. An additive
// dot has only `markPlace`: its head, and then its `dotShape`.
flat out vec4 markPlace;
#if !defined(DOT) || defined(SOLID)
flat out vec2 markSize;
#endif
flat out vec4 markColour;

// A dot's radius or, if it is too small to have one, its area. A soft rim adds a twelfth to the square of the radius.
vec2 dotShape(float width) {
  float squared = 0.25 * width * width;
  return width < 1.5 ? vec2(-1.0, PI * squared) : vec2(sqrt(squared - 1.0 / 12.0) + 0.5, 0.0);
}

// At least a little over 2, since devices snap a point's corners, which would clip its top and right more than the rest.
float dotSide(float width) {
  return width < 1.5 ? 2.0625 : width + 1.0;
}

float widthInPixels(Mark mark) {
  return clamp(mark.size * (0.5 * TARGET.y / STAGE.y), 0.0, LARGEST_MARK);
}

void placeMark(Mark mark, float z, bool shows) {
  vec2 scale = 0.5 * TARGET / STAGE;
  vec2 head = mark.head * scale + 0.5 * TARGET;
  float width = widthInPixels(mark);
  markColour = finite(mark.colour);
#if defined(DART) || (defined(STREAK) && defined(SOLID) && !defined(RECTANGLE))
  float span = min(length(mark.tail * scale), 0.25 * LARGEST_MARK * LARGEST_MARK / max(width, 2.0));
  vec2 along = span > 1e-4 ? normalize(mark.tail * scale) : vec2(1.0, 0.0);
  // The smallest triangle around the mark, with room for round ends.
  float reach = 0.5 * max(width, 1.0) + 0.5;
  int corner = gl_VertexID % 3;
  vec2 at = head + (corner == 0 ? along * (2.0 * span + 3.0 * reach) : reach * (vec2(-along.y, along.x) * (corner == 1 ? 2.0 : -2.0) - along));
#elif defined(STREAK)
  float span = length(mark.tail * scale);
  vec2 along = span > 1e-4 ? mark.tail * scale / span : vec2(1.0, 0.0);
  float reach = 0.5 * max(width, 1.0) + 0.5;
  // A streak shorter than a pixel is drawn a pixel long, and fainter.
  markColour *= min(max(span, width), 1.0);
  span = clamp(span, max(width, 1.0), 0.25 * LARGEST_MARK * LARGEST_MARK / reach);
  // The smallest triangle around the streak: twice its width at the head, and twice its length.
  int corner = gl_VertexID % 3;
  vec2 at = head + (corner == 0 ? along * (2.0 * span + 1.5) : vec2(-along.y, along.x) * reach * (corner == 1 ? 2.0 : -2.0) - 0.5 * along);
#else
  float span = 0.0;
  vec2 along = vec2(0.0), at = head;
#if defined(AS_TRIANGLE)
  // The mark exceeds the device's largest point size, so a triangle is drawn around it.
  float reach = 0.5 * max(width, 2.5) + 0.5;
  int corner = gl_VertexID % 3;
  at += reach * (corner == 0 ? vec2(0.0, 2.0) : vec2(corner == 1 ? 1.75 : -1.75, -1.0));
#elif defined(SOLID) || defined(ONE_PIXEL)
  gl_PointSize = max(width, 1.0);
#elif defined(SOFT)
  gl_PointSize = max(width, 2.5);
#else
  gl_PointSize = dotSide(width);
#endif
#endif
#if !defined(DOT) || defined(SOLID)
  markPlace = vec4(head, along);
  markSize = vec2(width, span);
#else
  markPlace = vec4(head, dotShape(width));
#endif
  bool sane = shows && finite(vec4(head, width, span)) == vec4(head, width, span);
#ifdef SOLID
  float depth = -z / (1.0 + abs(z));
#else
  float depth = 0.0;
#endif
  gl_Position = sane ? vec4(at * (2.0 / TARGET) - 1.0, depth, 1.0) : vec4(4.0, 4.0, 4.0, 1.0);
}

#ifdef TWO_DOTS
flat out vec2 secondShape;
flat out vec4 secondColour;

// Comes after `placeMark`, for a dot with the same head.
void placeSecondDot(Mark mark) {
  secondShape = dotShape(widthInPixels(mark));
  secondColour = finite(mark.colour);
  gl_PointSize = max(gl_PointSize, dotSide(widthInPixels(mark)));
}
#endif
