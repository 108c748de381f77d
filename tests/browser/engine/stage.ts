// The engine with no page around it.
import { DEFAULT_SCENE } from "../../../web/generated/contract.ts";
import { engine } from "../../../web/worker/engine.ts";

const statuses: unknown[] = [];
engine.status.subscribe((status) => statuses.push(status));

async function ask(name: string, settings = {}) {
  const reply: Record<string, unknown> = await engine.ask(DEFAULT_SCENE, { [name]: settings });
  return reply[name];
}

const workers: Worker[] = [];
globalThis.Worker = class extends Worker {
  constructor(...settings: ConstructorParameters<typeof Worker>) {
    super(...settings);
    workers.push(this);
  }
};

Object.assign(window, { engine, ask, statuses, workers });
