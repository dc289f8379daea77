// The size of a picture in the gallery, in pixels: twice that at which it is shown.

export const THUMBNAIL = { width: 448, height: 224 } as const;
