// What the reader has chosen lives in the address, so it can be shared, and survives Back and reloading.

/** In milliseconds. Safari throws once the address has changed 100 times in half a minute. */
const PAUSE = 400;
const OURS = "written by the page";

/** @type {URL | null} The address, while the browser is still to be told of it. */
let due = null;
let isResting = false;

function address() {
  return new URL(due ?? location.href);
}

/** @type {(next: URL, isFresh?: boolean) => void} */
function go(next, isFresh = false) {
  if (isFresh) tell();
  due = next;
  if (isFresh || !isResting) tell(isFresh);
}

function tell(isFresh = false) {
  if (!due) return;
  try {
    history[isFresh ? "pushState" : "replaceState"](OURS, "", due);
    due = null;
  } catch {
    // It stays due.
  }
  if (isResting) return;
  isResting = true;
  setTimeout(() => {
    isResting = false;
    tell();
  }, PAUSE);
}

addEventListener("popstate", () => {
  due = null;
});
addEventListener("click", ({ target }) => target instanceof Element && target.closest("a[href]") && tell(), true);

/** A tool's settings, after the `#`, which is never sent to a server. */
export function settings() {
  return new URLSearchParams(address().hash.slice(1));
}

/** Whether the page wrote this address itself, as after a reload, and the reader didn't come by a link. */
export function ownsAddress() {
  return history.state === OURS;
}

/**
 * @param {URLSearchParams} values
 * @param {boolean} isFresh Whether Back should return to the settings before these.
 */
export function keep(values, isFresh = false) {
  go(new URL(`#${String(values).replaceAll("%2C", ",")}`, address()), isFresh);
}

/**
 * A choice on a page of prose, whose `#` is for its headings.
 * @param {string} name
 */
export function choice(name) {
  return address().searchParams.get(name);
}

/**
 * @param {string} name
 * @param {string} value
 */
export function keepChoice(name, value) {
  const next = address();
  next.searchParams.set(name, value);
  go(next);
}

/**
 * Calls back whenever the reader arrives at another address on this page, and by default now too.
 * @param {() => void} follow
 */
export function onArrival(follow, isNow = true) {
  addEventListener("popstate", follow);
  if (isNow) follow();
}
