// The layout of the one image that holds a picture of every node.

export const TILE = { width: 192, height: 96 } as const;
export const TILES_PER_ROW = 12;
