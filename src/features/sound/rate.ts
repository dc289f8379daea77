// How sound is sampled.

/** The sample rate of decoded files and of the stand-in, in hertz. */
export const RATE = 48_000;
/** After a stall, at most this much sound is analysed to catch up. */
export const BACKLOG_SECONDS = 1;
