// The fragment stage of a scatter: how much of a pixel a mark covers. A tiny mark is spread over the pixels around it,
// with its area kept, so that its sum depends neither on the resolution nor on where it lies within a pixel.
flat in vec4 markPlace;
#if !defined(DOT) || defined(SOLID)
flat in vec2 markSize;
#define width markSize.x
#endif
flat in vec4 markColour;
layout(location = 0) out vec4 result;
#ifdef TWO_DOTS
flat in vec2 secondShape;
flat in vec4 secondColour;
layout(location = 1) out vec4 secondResult;
#endif

float dotCover(vec2 offset, vec2 shape) {
  vec2 tent = max(1.0 - abs(offset), 0.0);
  return tent.x * tent.y * shape.y + clamp(shape.x - length(offset), 0.0, 1.0);
}

void main() {
  vec2 offset = gl_FragCoord.xy - markPlace.xy;
#if defined(ONE_PIXEL)
  float cover = 1.0;
#elif defined(DART)
  // Two swept wings that meet at the head, with a notch between their tips.
  float along = dot(offset, markPlace.zw), across = abs(dot(offset, vec2(-markPlace.w, markPlace.z)));
  float slope = 0.5 * max(width, 1.0) / max(markSize.y, 1.0);
  float wing = (along * slope - across) * inversesqrt(1.0 + slope * slope);
  float notch = (0.65 * markSize.y * slope + 0.35 * across - along * slope) * inversesqrt(0.1225 + slope * slope);
  float cover = clamp(min(min(wing, notch), min(along, markSize.y - along)) + 0.5, 0.0, 1.0);
#elif defined(SOLID) && !defined(RECTANGLE)
  // A solid mark is never thinner than a pixel, or it would flicker.
  vec2 aside = offset - markPlace.zw * clamp(dot(offset, markPlace.zw), 0.0, markSize.y);
  float cover = float(length(aside) <= max(0.5 * width, 0.6));
#elif defined(STREAK)
  float along = dot(offset, markPlace.zw), across = dot(offset, vec2(-markPlace.w, markPlace.z));
  float cover = clamp(0.5 * width + 0.5 - abs(across), 0.0, min(width, 1.0));
  cover *= clamp(min(along, markSize.y - along) + 0.5, 0.0, 1.0);
#elif defined(SOFT)
  float drawn = max(width, 2.5);
  float bell = max(1.0 - 4.0 * dot(offset, offset) / (drawn * drawn), 0.0) * width / drawn;
  float cover = bell * bell;
#else
  float cover = dotCover(offset, markPlace.zw);
#endif
#ifdef SOLID
  if (cover < 0.5) discard;
  cover = 1.0;
#endif
  result = markColour * cover;
#ifdef TWO_DOTS
  secondResult = secondColour * dotCover(offset, secondShape);
#endif
}
