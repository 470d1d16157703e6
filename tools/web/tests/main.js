// One process, and so one browser, for all the tests.

import "./playing.js";
import "./controls.js";
import "./loading.js";
import "./saves.js";
