// An emulated headset, from the package iwer.
import { readFileSync } from 'node:fs';

/**
 * Gives the page `headset`, which is iwer's device, and `eyes()`, which returns the pixels that it shows. iwer would
 * take over the page's own canvas, so its layer is given a framebuffer, as a real headset's is.
 */
export async function wearHeadset(page) {
  await page.addInitScript(`${readFileSync('node_modules/iwer/build/iwer.min.js', 'utf8')};(${install})()`);
}

function install() {
  window.headset = new IWER.XRDevice(IWER.metaQuest3, { stereoEnabled: true, ipd: 0.064, fovy: Math.PI / 2 });
  headset.installRuntime({ forceInstall: true });
  headset.canvasContainer.style.visibility = 'hidden';
  // The eyes show black until the page has made its layer, which is some time after the session starts.
  window.eyes = () => new Uint8Array(4 * innerWidth * innerHeight);
  window.XRWebGLLayer = class extends XRWebGLLayer {
    constructor(session, gl, options) {
      super(session, document.createElement('canvas').getContext('webgl2'), options);
      const framebuffer = gl.createFramebuffer();
      const withFramebuffer = (work) => {
        const bound = gl.getParameter(gl.FRAMEBUFFER_BINDING);
        gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
        work();
        gl.bindFramebuffer(gl.FRAMEBUFFER, bound);
      };
      const pixels = gl.createRenderbuffer();
      gl.bindRenderbuffer(gl.RENDERBUFFER, pixels);
      gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, innerWidth, innerHeight);
      withFramebuffer(() => gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, pixels));
      Object.defineProperty(this, 'framebuffer', { value: framebuffer });
      window.eyes = () => {
        const bytes = new Uint8Array(4 * innerWidth * innerHeight);
        withFramebuffer(() => gl.readPixels(0, 0, innerWidth, innerHeight, gl.RGBA, gl.UNSIGNED_BYTE, bytes));
        return bytes;
      };
    }
  };
}
