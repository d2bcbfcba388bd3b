// The viewer's worker.
import startModule from "#viewer";
import { Program } from "./program.js";
import { serve } from "./serve.js";

serve({ kind: "viewer", startModule, Program });
