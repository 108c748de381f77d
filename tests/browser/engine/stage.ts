// The engine with no page around it.
import { DEFAULT_SCENE } from "../../../web/generated/contract.ts";
import { engine, queue } from "../../../web/worker/engine.ts";
import type { PanelName } from "../../../web/worker/protocol.ts";

const statuses: unknown[] = [];
engine.status.subscribe((status) => statuses.push(status));

function ask(name: PanelName, settings = {}) {
  return queue.run((python) => python.panel(name, DEFAULT_SCENE, settings));
}

const workers: Worker[] = [];
globalThis.Worker = class extends Worker {
  constructor(...settings: ConstructorParameters<typeof Worker>) {
    super(...settings);
    workers.push(this);
  }
};

Object.assign(window, { engine, ask, statuses, workers });
