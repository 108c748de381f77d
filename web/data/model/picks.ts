/** The pickers edit `Picks`; Python writes the formula from them and reads them back from it. */
import { useMemo, useRef, useState } from "preact/hooks";
import type {
  ColumnPick,
  DataColumns,
  DataModel,
  Picks,
  Problem,
  Rewrite,
  Scene,
} from "../../generated/contract";
import { originOf } from "../../shelf/drafts";
import { useStore } from "../../state/store";
import { queue } from "../../worker/engine";
import type { Outcome, Python } from "../../worker/protocol";

export interface Picker {
  table: DataColumns;
  picks: Picks;
  /** Writes a linear formula. */
  change(some: Partial<Picks>): void;
  /** Writes an equation, or else leaves a `refusal`. */
  rewrite(choice: Rewrite["choice"]): void;
  refusal?: Problem;
}

export function plain(column: string): ColumnPick {
  return { column, shape: "plain", degree: 1, baseline: null };
}

export function responseColumns({ response }: Picks): readonly string[] {
  return "column" in response ? [response.column] : response.columns;
}

export function withoutColumn(picks: Picks, column: string): Picks {
  return {
    ...picks,
    predictors: picks.predictors.filter((pick) => pick.column !== column),
    interactions: picks.interactions.filter((columns) => !columns.includes(column)),
    typed: picks.typed.filter(({ columns }) => !columns.includes(column)),
  };
}

/** Choosing the only predictor as the response swaps the two. */
export function withResponse(picks: Picks, column: string): Picks {
  const rest = withoutColumn(picks, column);
  const swapped = picks.predictors.length && !rest.predictors.length;
  const predictors = swapped ? responseColumns(picks).map(plain) : rest.predictors;
  return { ...rest, response: plain(column), predictors };
}

/** The new shape also replaces typed terms of that column alone, which it might repeat. */
export function withPick(picks: Picks, pick: ColumnPick): Picks {
  return {
    ...picks,
    predictors: picks.predictors.map((old) => (old.column === pick.column ? pick : old)),
    typed: picks.typed.filter(({ columns }) => columns.some((name) => name !== pick.column)),
  };
}

function modelOf(scene: Scene): string {
  return JSON.stringify([originOf(scene).data.id, scene.data.model]);
}

/** While a typed formula cannot be read, the pickers show the last one that could. */
export function usePicker(table: DataColumns): Picker {
  const { scene, patch } = useStore();
  const blank = { predictors: [], interactions: [], typed: [], intercept: true };
  const shown = useRef<Picks>({ ...blank, response: plain(table.columns[0]?.name ?? "") });
  const unwritten = useRef(0);
  /** The model that the unwritten picks change, and the picks that Python last read. */
  const [base, read] = [useRef(""), useRef(shown.current)];
  const [, redraw] = useState<object>();
  const [refused, setRefused] = useState<{ model: string; problem: Problem }>();
  // A click shows at once, and a reply about an earlier formula must not undo it.
  useMemo(() => {
    read.current = table.picks ?? read.current;
    if (table.picks && !unwritten.current) shown.current = table.picks;
  }, [table]);

  function show(picks: Picks): void {
    shown.current = picks;
    redraw({});
  }

  function change(some: Partial<Picks>): void {
    const picks = { ...shown.current, ...some };
    show(picks);
    write((python) => python.command("data_formula", scene.peek(), picks));
  }

  function rewrite(choice: Rewrite["choice"]): void {
    write((python) => python.command("data_rewrite", scene.peek(), { choice }));
  }

  function write(ask: (python: Python) => Promise<Outcome<Partial<DataModel>>>): void {
    base.current = modelOf(scene.peek());
    unwritten.current += 1;
    queue.add(async (python) => {
      const outcome = await ask(python);
      unwritten.current -= 1;
      // Whatever was typed, undone or opened since the click has the last word.
      if (modelOf(scene.peek()) !== base.current) return show(read.current);
      if ("value" in outcome) patch({ data: { model: outcome.value } });
      else if (!unwritten.current) show(read.current);
      base.current = modelOf(scene.peek());
      setRefused("problem" in outcome ? { model: base.current, ...outcome } : undefined);
    });
  }

  const refusal = refused?.model === modelOf(scene.peek()) ? refused.problem : undefined;
  return { table, picks: shown.current, change, rewrite, refusal };
}
