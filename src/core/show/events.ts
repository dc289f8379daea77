// Actions on a show that are not edits of its patch, in a form that another machine can repeat.

/** The events by `kind`. Features add theirs to this interface. */
export interface ShowEvents {
  fire: { kind: 'fire'; address: string; value: number };
  /** Without `address`, every live value is released. */
  release: { kind: 'release'; address?: string };
  restart: { kind: 'restart' };
}

export type ShowEvent = ShowEvents[keyof ShowEvents];
