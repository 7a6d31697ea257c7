// The page's script. If it cannot start, the page itself offers to load again.

import { start } from "./main.js";

start();
