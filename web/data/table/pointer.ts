/** What a mouse or a finger does in the grid. A finger scrolls, so it selects by a handle. */
import type { Editor } from "./editor";
import type { Grid } from "./grid";
import { at, HEADER, isSame, type Place, within } from "./selection";

function placeOf({ target }: Event): Place | undefined {
  const cell = (target as Element).closest<HTMLElement>("[data-place]");
  const [row, column] = cell?.dataset.place?.split(" ").map(Number) ?? [];
  return row === undefined || column === undefined ? undefined : { row, column };
}

const isOn = (event: Event, part: string) => (event.target as Element).closest(part) !== null;

export function createPointer(grid: Grid, editor: Editor, openMenu: (at?: MouseEvent) => void) {
  let touched = false;

  function choose(place: Place, extending = false): void {
    editor.leave();
    const { cursor } = grid.selection.peek();
    // Scrolling would put another cell under the pointer, in the middle of a double click.
    grid.select(extending ? { cursor, corner: place } : at(place), null);
    grid.focus();
  }

  function drag(): void {
    const dragging = new AbortController();
    function extend(event: PointerEvent): void {
      const { cursor, corner } = grid.selection.peek();
      const place = within(grid.viewport.placeAt(event), grid.extent.peek());
      if (cursor.row === HEADER) place.row = HEADER;
      if (cursor.column === HEADER) place.column = HEADER;
      if (!isSame(place, corner)) grid.select({ cursor, corner: place });
    }
    addEventListener("pointermove", extend, dragging);
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, () => dragging.abort(), dragging);
  }

  /** A typed table is there to be typed in. In a file, it takes a second tap. */
  function tap(place: Place): void {
    const again = isSame(place, grid.selection.peek().cursor);
    const typed = grid.store.scene.peek().data.source?.file.kind === "typed";
    const typing = editor.keyboard.peek() !== "none" || (typed && place.row !== HEADER);
    choose(place);
    const takes = editor.takesTyping(place);
    if (takes && (again || typing)) editor.offerKeyboard();
    else editor.showKeyboard("none");
    if (again) editor.amend(true);
  }

  return {
    onPointerDown(event: PointerEvent): void {
      touched = event.pointerType !== "mouse";
      const place = placeOf(event);
      if (isOn(event, ".grid-handle")) {
        editor.leave();
        drag();
      } else if (place && !touched && event.button === 0 && !isOn(event, "input, button")) {
        choose(place, event.shiftKey);
        drag();
      }
    },
    // The text box keeps the focus.
    onMouseDown(event: MouseEvent): void {
      if (event.target !== grid.input.current) event.preventDefault();
    },
    onClick(event: MouseEvent): void {
      const place = placeOf(event);
      if (!place) return;
      if (isOn(event, "input, button")) choose(place);
      else if (touched) tap(place);
      if (isOn(event, "button")) openMenu(event);
    },
    onDblClick(event: MouseEvent): void {
      if (placeOf(event) && !touched && !isOn(event, "input, button")) editor.amend();
    },
    onContextMenu(event: MouseEvent): void {
      if (event.target === grid.input.current && editor.entry.peek()) return;
      event.preventDefault();
      const place = placeOf(event);
      if (place && !isOn(event, "[aria-selected=true]")) choose(place);
      editor.leave();
      openMenu(place && event);
    },
  };
}
