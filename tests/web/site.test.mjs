// One process runs them all, so that they share a browser.
import "./pictures.mjs";
import "./rasterisers.mjs";
import "./cad.mjs";
import "./viewer_page.mjs";
import "./viewer_tools.mjs";
import "./formats.mjs";
import "./settings.mjs";
import "./shop.mjs";
import "./layout.mjs";
import "./graffiti_page.mjs";
import "./walls.mjs";
import "./safety.mjs";
import "./licences.mjs";
import "./downloads.mjs";
