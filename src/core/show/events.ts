// What somebody can do to a show that is no edit of its patch, in a form that another machine can repeat.

/** A cue is given by its number, from 1, with 0 for the top. */
export type CueAct = { kind: 'go'; cue: number } | { kind: 'arrive'; cue: number; longest?: number } | { kind: 'stop' };

export type Act =
  | CueAct
  | { kind: 'recall'; preset: string; seconds: number }
  | { kind: 'fire'; address: string; value: number }
  | { kind: 'grab'; node: string }
  /** Without `address`, every live value. */
  | { kind: 'release'; address?: string }
  | { kind: 'restart' };
