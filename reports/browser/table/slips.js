// Keeping a slip of the finger from making a move.

/** In milliseconds, and in pixels. */
const [MOMENT, NEAR] = [350, 30];
const MAY_REPEAT = ".stepper, .latest, [data-repeats], label";

/**
 * The second tap of a double tap would land on whatever the first had put under it. And the tap that leaves a
 * mistyped sum would act on the old one.
 * @param {HTMLElement} page
 * @param {(fault: string) => void} say
 */
export function ignoreSlips(page, say) {
  let [lastTouch, isTouch, mistypedAt] = [{ timeStamp: -Infinity, clientX: 0, clientY: 0 }, false, -Infinity];
  page.addEventListener("mistyped", (event) => {
    event.preventDefault();
    mistypedAt = performance.now();
    setTimeout(() => say(/** @type {CustomEvent} */ (event).detail));
  });
  page.addEventListener("pointerdown", ({ pointerType }) => {
    [isTouch, mistypedAt] = [pointerType === "touch", -Infinity];
  });
  /** @param {MouseEvent} tap */
  const onTap = (tap) => {
    // Safari doesn't count touches, as it does clicks.
    const distance = Math.hypot(tap.clientX - lastTouch.clientX, tap.clientY - lastTouch.clientY);
    const isSecond = tap.detail > 1 || (isTouch && tap.timeStamp - lastTouch.timeStamp < MOMENT && distance < NEAR);
    const mayRepeat = /** @type {Element} */ (tap.target).closest(MAY_REPEAT);
    if ((isSecond && !mayRepeat) || performance.now() - mistypedAt < MOMENT) tap.stopPropagation();
    lastTouch = tap;
  };
  page.addEventListener("click", onTap, true);
}
