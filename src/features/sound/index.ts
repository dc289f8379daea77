// What other features may use of sound without a browser.
export { RATE } from './rate';
export { STEP_SAMPLES } from './mix';
