import { render } from "preact";
import { enter } from "./entry/admission";
import { keyPressed } from "./input/keys";
import { watchClicks } from "./input/press";
import { App } from "./view/App";
import "./style/index.css";

watchClicks();
addEventListener("keydown", keyPressed);
// Safari zooms the page on a pinch whatever `touch-action` says.
addEventListener("gesturestart", (event) => event.preventDefault());
enter();
render(<App />, document.body);
