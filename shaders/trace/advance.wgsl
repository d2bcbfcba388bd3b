// Begins a round: the paths that survived the last one, topped up with fresh ones.

#include "trace/film.wgsl"

@group(2) @binding(5) var<uniform> job: TraceJob;

@compute @workgroup_size(1)
fn advance() {
    var round = paths.round;
    let places = max(placesInStage(), 1u);
    round.sampleNumber += (round.place + round.fresh) / places;
    round.place = (round.place + round.fresh) % places;
    round.places = places;
    round.side ^= 1u;
    round.survivors = atomicExchange(&paths.survivors, 0u);
    // Samples beyond those that would fill the queue are left out of the product, which could overflow.
    let left = min(job.endSample - round.sampleNumber, job.capacity / places + 2u) * places - round.place;
    round.fresh = select(0u, min(left, job.width - min(round.survivors, job.width)), placesInStage() > 0u);
    let rays = atomicExchange(&paths.rays, 0u);
    round.raysHigh += u32(round.raysLow > ~rays);
    round.raysLow += rays;
    paths.round = round;
    atomicStore(&paths.hits, 0u);
}
