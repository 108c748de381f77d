import { EngineStatus } from "../controls/EngineStatus";
import { DEFAULT_SCENE } from "../generated/contract";
import { OPENING } from "../generated/opening";
import { LessonBanner } from "../lessons/LessonBanner";
import { opening } from "../share/opening";
import { ShareNotice } from "../share/ShareNotice";
import { createStore, type Store, StoreContext, useScene } from "../state/store";
import { Header } from "./Header";
import { useUndoShortcuts } from "./shortcuts";
import { VIEWS } from "./views";

/** The default scene, with the picture that the build computed for it. */
export const openingStore = createStore(DEFAULT_SCENE, OPENING);

function CurrentView() {
  const { Content } = VIEWS[useScene((scene) => scene.view)];
  return opening.value ? null : <Content />;
}

export function App({ store = openingStore }: { store?: Store }) {
  useUndoShortcuts(store);
  return (
    <StoreContext value={store}>
      <Header />
      <main class="page">
        <ShareNotice />
        <LessonBanner />
        <CurrentView />
        <EngineStatus />
      </main>
    </StoreContext>
  );
}
