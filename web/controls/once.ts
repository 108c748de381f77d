/** For a button whose place is taken by another when it acts: a double click acts only once. */
export function once(action: () => void): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail < 2) action();
  };
}
