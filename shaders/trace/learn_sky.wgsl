// Fills the histograms of trace/guide.wgsl. Its paths leave the film to them.

#include "trace/film.wgsl"
#include "trace/lights.wgsl"

fn histogramOf(path: Path) -> u32 {
    return guideCellOf(path, job.blockWord / GUIDE_WORDS) * GUIDE_WORDS;
}

fn learnVertex(path: Path) {
    if (job.learns != 0u) {
        atomicAdd(&film[histogramOf(path) + GUIDE_VERTICES], 1u);
    }
}

// `counter` is GUIDE_ARRIVALS or GUIDE_ESCAPES.
fn learnSky(path: Path, direction: vec3f, light: vec3f, counter: u32) {
    if (job.learns == 0u || bouncesOf(path) == 0u) {
        return;
    }
    let at = histogramOf(path);
    let share = shareOf(meanComponent(light), frame.exposure * treeTotal(0u));
    atomicAdd(&film[at + guideLeafOf(skyLeafAt(direction))], u32(ceil(clamp(share, 0.0, 4.0) * 65536.0)));
    atomicAdd(&film[at + counter], 1u);
}
