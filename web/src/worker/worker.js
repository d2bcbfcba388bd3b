// The viewer's worker.
import startModule from "#viewer";
import { serve } from "./serve.js";
import { ViewerProgram } from "./viewer_program.js";

serve({ kind: "viewer", startModule, Program: ViewerProgram });
