// What other features may use of venues, with or without a browser.
export { screenNamed, screensOf } from './screens';
export { atSize, type Shown, type Venue } from './venue';
