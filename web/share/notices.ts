import { signal } from "@preact/signals";

/** While this is true no view is shown, so that nothing can pass for the work being opened. */
export const opening = signal(false);
/** Why something could not be opened or removed. */
export const failure = signal("");
