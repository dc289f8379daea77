// Which of a layout file's axes points up.

export const UPS = ['auto', 'y', 'z', '-y', '-z'] as const;
export type Up = (typeof UPS)[number];
