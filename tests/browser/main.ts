// One process and one Chromium for all the tests.

import { after } from "node:test";
import { closeChromium } from "./support/chromium";
import "./dragging";
import "./selecting";
import "./offers";
import "./surroundings";
import "./privacy";
import "./mishaps";
import "./games";
import "./moments";
import "./parties";
import "./thumbs";
import "./engines";
import "./screens";
import "./activity";

after(closeChromium);
