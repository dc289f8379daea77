// Tracks in few words.

/** Each key is `[at, value, ease]`. */
export const track = (...keys) => ({
  keys: Object.fromEntries(
    keys.map(([at, value, ease], index) => [
      `k${index + 1}`,
      { at, ...(value !== undefined && { value }), ...(ease && { ease }) },
    ]),
  ),
});

export const keysOf = (patch, target) =>
  Object.values(patch.timeline.tracks[target].keys).toSorted((a, b) => a.at - b.at);
