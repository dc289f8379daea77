// How to convert a video that cannot be played.
import { stemOf } from '../../core/files/kind';

const TO_H264 = '-vf "scale=trunc(iw/2)*2:trunc(ih/2)*2" -c:v libx264 -crf 18 -pix_fmt yuv420p';
const TO_HAP = '-vf "scale=trunc(iw/4)*4:trunc(ih/4)*4" -c:v hap -format hap_alpha';
/** These may hold transparency, which H.264 would lose. */
const MAY_HAVE_ALPHA = /ProRes|HAP|DXV|NotchLC|CineForm|Animation/;

/** The name comes from a stranger, and the line will be pasted into a shell, so only a plain name is used in it. */
export function conversionAdvice(name: string, codec = ''): string {
  const input = /^\w[\w .()-]*$/.test(name) ? name : 'INPUT';
  const conversion = MAY_HAVE_ALPHA.test(codec)
    ? `${TO_HAP} "${stemOf(input)} converted.mov"`
    : `${TO_H264} "${stemOf(input)} converted.mp4"`;
  return `To convert it, run: ffmpeg -i "${input}" ${conversion}`;
}
