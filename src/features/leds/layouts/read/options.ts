// The choices that say how a layout file is read.

/** Which of the file's axes points up. */
export const UPS = ['auto', 'y', 'z', '-y', '-z'] as const;
export type Up = (typeof UPS)[number];

export const READINGS = ['auto', 'grid', 'coordinates', 'legacy'] as const;

export interface LayoutOptions {
  reading?: (typeof READINGS)[number];
  /** For an xLights show, a name on each line: the models to use, or with `-` in front, to leave out. */
  models?: string;
}
