// What the reader has chosen. It outlasts the page where the browser allows that.

/** @type {Map<string, string>} */
const chosen = new Map();

/**
 * @param {string} name
 * @returns {string | undefined}
 */
export function setting(name) {
  try {
    return chosen.get(name) ?? localStorage.getItem(`animc ${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  chosen.set(name, value);
  try {
    localStorage.setItem(`animc ${name}`, value);
  } catch {
    // A sandboxed frame has no storage.
  }
}
