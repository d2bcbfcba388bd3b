// Low-discrepancy numbers: for each pixel and decision, the first two dimensions of Sobol's sequence, shuffled and
// Owen-scrambled by hashes (Burley 2020, "Practical Hash-based Owen Scrambling").

// The finaliser of MurmurHash3.
fn mixBits(value: u32) -> u32 {
    var x = (value ^ (value >> 16u)) * 0x85ebca6bu;
    x = (x ^ (x >> 13u)) * 0xc2b2ae35u;
    return x ^ (x >> 16u);
}

// A random permutation in which each bit depends on the lower ones alone (Laine and Karras 2011).
fn scrambleUpwards(value: u32, key: u32) -> u32 {
    var x = value + key;
    x ^= x * 0x6c50b47cu;
    x ^= x * 0xb82f1e52u;
    x ^= x * 0xc7afe638u;
    return x ^ (x * 0x8d22f6e6u);
}

// The second dimension's matrix is Pascal's triangle modulo 2. The result's lowest bit is its most significant.
fn pascalProduct(index: u32) -> u32 {
    var x = index ^ (index >> 16u);
    x ^= (x & 0xff00ff00u) >> 8u;
    x ^= (x & 0xf0f0f0f0u) >> 4u;
    x ^= (x & 0xccccccccu) >> 2u;
    return x ^ ((x & 0xaaaaaaaau) >> 1u);
}

const BELOW_ONE = 0.99999994;

// Point `index` of the sequence that `key` names.
fn sobolPoint(index: u32, key: u32) -> vec2f {
    let shuffle = mixBits(key);
    let shuffled = reverseBits(scrambleUpwards(reverseBits(index), shuffle));
    let bits = vec2u(scrambleUpwards(shuffled, mixBits(shuffle + 1u)), scrambleUpwards(pascalProduct(shuffled), mixBits(shuffle + 2u)));
    return vec2f(reverseBits(bits) >> vec2u(8u)) * 0x1p-24;
}

// Decides with this probability, and stretches what is left of `random` so that it can be used again.
fn decide(random: ptr<function, f32>, probability: f32) -> bool {
    let yes = *random < probability;
    *random = min(select(*random - probability, *random, yes) / select(1.0 - probability, probability, yes), BELOW_ONE);
    return yes;
}

// `part` over `whole`, or 0 if there is nothing to share.
fn shareOf(part: f32, whole: f32) -> f32 {
    return select(0.0, part / whole, whole > 0.0);
}

// As `decide`, between `part` and `rest`. A side of no weight is never taken, however the division rounds.
fn decideAmong(random: ptr<function, f32>, part: f32, rest: f32) -> bool {
    return decide(random, select(1.0, shareOf(part, part + rest), rest > 0.0));
}

// Even over the disc of radius 1.
fn pointInDisc(random: vec2f) -> vec2f {
    return sqrt(random.x) * vec2f(cos(6.28318531 * random.y), sin(6.28318531 * random.y));
}
