// A Gaussian blur along one axis is two passes, whose variances add. The fine pass reads every pixel, and the coarse
// pass strides over what that has smoothed: reads grow with the square root of the width, and leave no ghosts.
// Lengths are in pixels of the buffer, and widths are standard deviations.

// Where the Gaussian is cut off, in standard deviations.
const float BELL_REACH = 3.5;

// A Gaussian, lowered to meet zero at the cut-off, so that a widening blur gains reads without a jump.
float bellWeight(float offset, float width) {
  float away = offset / max(width, 0.001);
  return max(exp(-0.5 * away * away) - exp(-0.5 * BELL_REACH * BELL_REACH), 0.0);
}

// Each tap is an offset and a weight, to be read on both sides of the centre.
struct BlurTaps {
  float width;
  float first;
  float stride;
};

// A narrow blur is left to the fine pass, since the rest would fall between pixels and be lost.
float fineWidth(float whole) {
  return whole < 1.5 ? whole : sqrt(whole);
}

BlurTaps fineTaps(float whole) {
  return BlurTaps(fineWidth(whole), 1.0, 2.0);
}

// Returns an offset and a weight with which one bilinear read covers two pixels.
vec2 fineTap(float offset, float width) {
  float next = bellWeight(offset + 1.0, width);
  float both = bellWeight(offset, width) + next;
  return vec2(offset + next / max(both, 1e-9), both);
}

// A stride of 1.6 fine widths leaves a ripple of about a thousandth.
BlurTaps coarseTaps(float whole) {
  float fine = fineWidth(whole);
  float width = sqrt(max(whole * whole - fine * fine, 0.0));
  float stride = max(min(1.2 * width, 1.6 * fine), 1.0);
  return BlurTaps(width, stride, stride);
}

vec2 coarseTap(float offset, float width) {
  return vec2(offset, bellWeight(offset, width));
}
