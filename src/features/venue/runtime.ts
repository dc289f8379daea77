// What other features may use of the projector.
export type { Projector } from './browser/projector';
export { sizeOf } from './projection';
