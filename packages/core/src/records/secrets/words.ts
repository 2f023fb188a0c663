/** Such as `east`, `Berlin`, `UTF`, `central1`, `20250929` or `4o`. */
const WORD = /^(([A-Z]?[a-z]{1,14}|[A-Z]{1,10})\d{0,2}|\d{1,8}|\d{1,3}[a-z]{1,2})$/;
const UNPRONOUNCEABLE = /[b-df-hj-np-tv-xz]{6}/i;

/** Whether a text is made of words and small numbers, with nothing in it that looks random. */
export function readsAsWords(text: string): boolean {
  const pieces = text.split(/[\s/:.,=@?&_-]+/).filter(Boolean);
  return pieces.every((piece) => WORD.test(piece) && !UNPRONOUNCEABLE.test(piece));
}
