// What the reader has chosen lives in the address, so it can be shared, and survives Back and reloading.

/** A tool's settings, after the `#`, which is never sent to a server. */
export function settings() {
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * @param {URLSearchParams} values
 * @param {boolean} isFresh Whether Back should return to the settings before these.
 */
export function keep(values, isFresh = false) {
  const address = `#${String(values).replaceAll("%2C", ",")}`;
  if (isFresh) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
}

/**
 * A choice on a page of prose, whose `#` is for its headings.
 * @param {string} name
 */
export function choice(name) {
  return new URLSearchParams(location.search).get(name);
}

/**
 * @param {string} name
 * @param {string} value
 */
export function keepChoice(name, value) {
  const address = new URL(location.href);
  address.searchParams.set(name, value);
  history.replaceState(null, "", address);
}

/**
 * Calls back now, and whenever the reader arrives at another address on this page.
 * @param {() => void} follow
 */
export function onArrival(follow) {
  addEventListener("popstate", follow);
  follow();
}
