// One process runs them all, so that they share a browser.
import "./pictures.mjs";
import "./rasterisers.mjs";
import "./cad.mjs";
import "./viewer_page.mjs";
import "./settings.mjs";
import "./graffiti_page.mjs";
import "./safety.mjs";
import "./licences.mjs";
import "./downloads.mjs";
