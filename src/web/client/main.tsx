import { render } from "preact";
import { enter } from "./entry/admission";
import { watchBack } from "./input/back";
import { keyPressed } from "./input/keys";
import { watchClicks } from "./input/press";
import { watchTurns } from "./play/alerts";
import { App } from "./view/App";
import "./style/index.css";

watchClicks();
watchBack();
watchTurns();
addEventListener("keydown", keyPressed);
// Safari zooms the page on a pinch whatever `touch-action` says.
addEventListener("gesturestart", (event) => event.preventDefault());
enter();
render(<App />, document.body);
