// What somebody can do to a show that is no edit of its patch, in a form that another machine can repeat.

/** By their tags. Features add theirs to this interface. */
export interface ShowEvents {
  fire: { kind: 'fire'; address: string; value: number };
  /** Without `address`, every live value. */
  release: { kind: 'release'; address?: string };
  restart: { kind: 'restart' };
}

export type ShowEvent = ShowEvents[keyof ShowEvents];
