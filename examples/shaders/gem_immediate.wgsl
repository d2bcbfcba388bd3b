var<immediate> gem: Gem;
