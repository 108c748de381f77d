/** The library that decides which rows and columns are drawn. It is a script of its own. */
import {
  elementScroll,
  observeElementOffset,
  observeElementRect,
  Virtualizer,
} from "@tanstack/virtual-core";

const library = { elementScroll, observeElementOffset, observeElementRect, Virtualizer };

declare global {
  var squarelyVirtualiser: typeof library;
}

globalThis.squarelyVirtualiser = library;
