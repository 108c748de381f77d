// The first picture: the real components, given the reply that the real Python made.
import { renderToString } from "preact-render-to-string";
import { App } from "../shell/App.tsx";

export default (): string => renderToString(<App />);
