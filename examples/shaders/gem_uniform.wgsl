@group(2) @binding(0) var<uniform> gem: Gem;
