// A bare page that draws whatever figures a test sends, and records what the plots ask for.
import { h, render } from "preact";
import type { Figure, Figure3D } from "../../web/generated/contract";
import { Plot } from "../../web/plot/Plot";
import "../../web/styles/tokens.css";
import { readReply } from "../../web/worker/protocol";

const calls: unknown[][] = [];

function show(text: string, bytes: string, actions: string[]): void {
  const { buffer } = Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0));
  const { figures } = readReply({ text, buffer }) as { figures: (Figure | Figure3D)[] };
  const recorders = Object.fromEntries(
    actions.map((name) => [name, (...values: unknown[]) => calls.push([name, ...values])]),
  );
  const plots = figures.map((figure) => h(Plot, { figure, heading: true, ...recorders }));
  render(plots, document.querySelector("main") as Element);
}

Object.assign(window, { calls, show });
