// The metasurface's pad, which few patches have.
import { onDemand } from '../../../editor/panels/on-demand';

export const SurfacePad = onDemand(async () => (await import('./surface-pad')).SurfacePad);
