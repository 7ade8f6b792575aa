// The browser's storage, which may be full or forbidden.

const PREFIX = "lasker:";

type Shelf = "localStorage" | "sessionStorage";

export function recall(key: string, shelf: Shelf = "localStorage"): string | null {
  try {
    return window[shelf].getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** Returns whether it worked. `null` removes the key. */
export function remember(key: string, value: string | null, shelf: Shelf = "localStorage"): boolean {
  try {
    if (value === null) window[shelf].removeItem(PREFIX + key);
    else window[shelf].setItem(PREFIX + key, value);
    return true;
  } catch {
    return false;
  }
}

export function keys(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
  } catch {
    return [];
  }
}

/** `undefined` for what is missing or damaged. */
export function parsed(json: string | null): unknown {
  try {
    return JSON.parse(json ?? "");
  } catch {
    return undefined;
  }
}
