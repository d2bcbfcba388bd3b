// Graffiti's worker.
import startModule from "#graffiti";
import { GraffitiProgram } from "./graffiti_program.js";
import { serve } from "./serve.js";

serve({ kind: "graffiti", startModule, Program: GraffitiProgram });
