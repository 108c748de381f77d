/**
 * A result is shown only beside the inputs that made it. So every value carries its scene, goes
 * when the file changes, and is called stale once that scene is no longer the one on screen.
 */
import type { ReadonlySignal } from "@preact/signals";
import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Panels, Problem, Scene } from "../generated/contract";
import { CANCELLED, queue } from "../worker/engine";
import { type Outcome, type PanelName, type Python, refusal } from "../worker/protocol";
import { afterPaint } from "../worker/queue";
import { sameInputs, sourceOf } from "./inputs";
import { useScene, useStore } from "./store";

export type PanelValue<Name extends PanelName> = Panels[Name]["value"];
type Arguments<Name extends PanelName> = Partial<Panels[Name]["arguments"]>;

/** How long work may take before the page says that it is waiting. */
export const PATIENCE_MS = 700;

/** The last good value stays beside a problem. Both are absent until the first reply. */
export interface Panel<Value> {
  value?: Value;
  /** The scene that the value was computed from. */
  scene?: Scene;
  problem?: Problem;
  /** Why there is no value for the scene on screen: it has an error, or is taking long. */
  stale?: "error" | "waiting";
}

/**
 * A view's main panel. Those asked for within it are computed from the scene of its value, so
 * during an error they all show the same last good scene, and the problem is told only once.
 */
export const Lead = createContext<Panel<unknown> | null>(null);

/** Whether the panels within are slow, and so wait for a pause in the user's changes. */
export const Unhurried = createContext(false);
const PAUSE_MS = 250;

/** True after a pause; false as soon as the inputs are no longer those that it began with. */
function pause(inputs: ReadonlySignal<Scene>): Promise<boolean> {
  const first = inputs.peek();
  if (first === paused) return Promise.resolve(true);
  return new Promise((resolve) => {
    const stop = inputs.subscribe((now) => now !== first && resolve(false));
    setTimeout(() => {
      stop();
      paused = first;
      resolve(true);
    }, PAUSE_MS);
  });
}

let paused: Scene | null = null;
let cancelled: Scene | null = null;

/** The panels that wait behind a cancelled one would only start the same long work again. */
export async function askUnlessCancelled<Name extends PanelName>(
  python: Python,
  name: Name,
  now: Scene,
  args: Arguments<Name>,
): Promise<Outcome<PanelValue<Name>>> {
  if (now === cancelled) return refusal(CANCELLED);
  const outcome = await python.panel(name, now, args);
  if ("problem" in outcome && outcome.problem.message === CANCELLED) {
    cancelled = now;
    queue.add(async () => {
      cancelled = null;
    });
  }
  return outcome;
}

let live = false;

function markLive(): void {
  if (live) return;
  live = true;
  afterPaint(() => {
    // A link has no prerendered picture, so its first picture is the live one.
    if (!performance.getEntriesByName("squarely:picture").length)
      performance.mark("squarely:picture");
    performance.mark("squarely:live");
  });
}

const fileOf = (scene: Scene) => sourceOf(scene)?.file.key;

/** A fit of another sheet, or of the file read another way, is no stand-in during an error. */
function afterProblem<Value>(last: Panel<Value>, now: Scene, problem: Problem): Panel<Value> {
  const same = last.scene && JSON.stringify(sourceOf(last.scene)) === JSON.stringify(sourceOf(now));
  return { ...(same && last), problem, stale: "error" };
}

/** Work that was cancelled is so no longer once it is asked for again. */
function resumed<Value>(last: Panel<Value>): Panel<Value> {
  const { problem, ...rest } = last;
  return problem?.message === CANCELLED ? { ...rest, stale: "waiting" } : last;
}

function asFollower<Value>(panel: Panel<Value>, { scene, stale }: Panel<unknown>): Panel<Value> {
  if (stale !== "error") return { ...panel, stale: panel.stale ?? stale };
  return scene && panel.scene === scene ? { value: panel.value, scene, stale } : { stale };
}

/** Keep a panel up to date with the scene for as long as the calling component is mounted. */
export function usePanel<Name extends PanelName>(
  name: Name,
  args: Arguments<Name> = {},
): Panel<PanelValue<Name>> {
  const {
    inputs,
    remembered,
    awake: { value: awake },
  } = useStore();
  const asked = JSON.stringify(args);
  const file = useScene(fileOf);
  const lead = useContext(Lead);
  const unhurried = useRef(false);
  unhurried.current = useContext(Unhurried);
  const wantedScene = useRef(inputs.peek as () => Scene | undefined);
  wantedScene.current = () => (lead ? lead.scene : inputs.peek());
  const [panel, setPanel] = useState<Panel<PanelValue<Name>>>(() => {
    const [memory, scene] = [remembered.get(name), wantedScene.current()];
    const holds = scene && memory?.asked === asked && sameInputs(memory.scene, scene);
    return holds ? { value: memory.value as PanelValue<Name>, scene } : {};
  });
  const answered = useRef({ scene: panel.scene, asked });
  const request = useRef(() => {});

  useLayoutEffect(() => {
    let mounted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const behind = () =>
      answered.current.scene !== wantedScene.current() || answered.current.asked !== asked;

    function watch(): void {
      if (!behind()) return;
      timer ??= setTimeout(() => {
        if (behind()) setPanel((last) => ({ ...last, stale: last.stale ?? "waiting" }));
      }, PATIENCE_MS);
    }

    /** After a change it goes behind the main result, which may then have a newer scene for it. */
    async function gaveWay(scene: Scene): Promise<boolean> {
      const interrupted = !(await pause(inputs)) || wantedScene.current() !== scene;
      if (interrupted && mounted) queue.add(refresh);
      return interrupted || !mounted;
    }

    async function refresh(python: Python): Promise<void> {
      const scene = wantedScene.current();
      if (!scene || (lead && !behind())) return;
      if (unhurried.current && (await gaveWay(scene))) return;
      const outcome = await askUnlessCancelled(python, name, scene, args);
      if (!mounted) return;
      markLive();
      // A problem of inputs that have changed since may be no problem now.
      if ("problem" in outcome && !sameInputs(scene, inputs.peek())) return;
      answered.current = { scene, asked };
      clearTimeout(timer);
      timer = undefined;
      watch();
      if ("problem" in outcome)
        return setPanel((last) => afterProblem(last, scene, outcome.problem));
      remembered.set(name, { asked, scene, value: outcome.value });
      const late = behind();
      setPanel(({ stale }) => ({
        ...outcome,
        scene,
        stale: late && stale ? "waiting" : undefined,
      }));
    }

    request.current = () => {
      if (awake) queue.add(refresh);
      if (behind()) setPanel(resumed);
      watch();
    };
    const unsubscribe = lead ? undefined : inputs.subscribe(request.current);
    return () => {
      mounted = false;
      clearTimeout(timer);
      unsubscribe?.();
      queue.remove(refresh);
    };
  }, [name, asked, inputs, awake]);
  useLayoutEffect(() => {
    if (lead) request.current();
  }, [name, asked, lead, awake]);

  if (panel.scene && fileOf(panel.scene) !== file) return {};
  return lead ? asFollower(panel, lead) : panel;
}
