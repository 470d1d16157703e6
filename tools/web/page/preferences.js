// The few choices that last across visits. A browser that keeps none still plays.

/** @typedef {"language" | "volume" | "muted"} Name */

/** @param {Name} name */
export function preference(name) {
  try {
    return localStorage.getItem(`x68kit.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {Name} name
 * @param {string | number | boolean} value
 */
export function prefer(name, value) {
  try {
    localStorage.setItem(`x68kit.${name}`, String(value));
  } catch {
    // The choice then holds for this visit.
  }
}
