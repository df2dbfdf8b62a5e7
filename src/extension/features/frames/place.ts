/**
 * A frame's place in its tab, as its number at each level. The page around a frame and the frame itself can both work
 * this out, whatever their sites. It is also injected as source text, so it uses nothing from outside.
 */
export function placeOf(frame: Window = window): string {
  const numbers: number[] = [];
  for (let inner = frame; inner !== inner.parent; inner = inner.parent) {
    let number = inner.parent.length - 1;
    while (number >= 0 && inner.parent[number] !== inner) number--;
    numbers.unshift(number);
  }
  return numbers.join('/');
}
