// The parts of WLED's own description of itself that bear on what we send. Nothing else of it reaches the page.
import * as v from 'valibot';

const wholeNumber = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(1_000_000));
const shortText = v.pipe(v.string(), v.maxLength(64));

/** From `/json/si`. */
export const wledStatusSchema = v.object({
  state: v.object({ on: v.boolean(), bri: wholeNumber, lor: v.optional(wholeNumber) }),
  info: v.object({
    ver: shortText,
    name: shortText,
    leds: v.object({
      count: wholeNumber,
      rgbw: v.optional(v.boolean()),
      matrix: v.optional(v.object({ w: wholeNumber, h: wholeNumber })),
    }),
  }),
});

const panelSchema = v.object({ b: v.boolean(), r: v.boolean(), v: v.boolean(), s: v.boolean() });
const busSchema = v.partial(v.object({ rgbwm: wholeNumber, maxpwr: wholeNumber }));

/** From `/json/cfg`, which a PIN may lock. */
export const wledConfigSchema = v.object({
  hw: v.object({
    led: v.partial(
      v.object({
        maxpwr: wholeNumber,
        rgbwm: wholeNumber,
        ins: v.array(busSchema),
        matrix: v.object({ panels: v.array(panelSchema) }),
      }),
    ),
  }),
  light: v.partial(v.object({ 'scale-bri': wholeNumber, gc: v.object({ col: v.number() }) })),
  if: v.object({
    live: v.partial(
      v.object({
        port: wholeNumber,
        mso: v.boolean(),
        rlm: v.boolean(),
        maxbri: v.boolean(),
        'no-gc': v.boolean(),
        timeout: wholeNumber,
        offset: v.number(),
        dmx: v.object({ uni: wholeNumber, addr: wholeNumber, mode: wholeNumber }),
      }),
    ),
  }),
});

export const wledSetupSchema = v.object({ ...wledStatusSchema.entries, config: v.optional(wledConfigSchema) });

export type WledSetup = v.InferOutput<typeof wledSetupSchema>;
