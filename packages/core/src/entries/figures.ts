// How bench's own packages print figures. It also runs in a browser. This is not a public interface.

export { counted, dollars, duration, firstFew, grouped, percent, someOf } from '../system/text/figures.js';
export { progressInWords, spentInWords } from '../system/text/progress.js';
