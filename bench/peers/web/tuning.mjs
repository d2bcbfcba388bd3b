// The hand tuning that is the same in every engine.

/** With fewer users a geometry than this, merging beats instancing. */
const LEAST_INSTANCES = 4;

/** Opaque parts from near to far, so that the depth test saves shading, and blended ones from far to near. */
export function inDrawOrder(parts, eye, positionOf, isBlended) {
  const keyed = parts.map((part) => {
    const { x, y, z } = positionOf(part);
    return { part, key: Math.hypot(x - eye.x, y - eye.y, z - eye.z) * (isBlended(part) ? -1 : 1) };
  });
  return keyed.sort((a, b) => a.key - b.key).map(({ part }) => part);
}

/**
 * Sorts drawn parts into batches of one material. A batch has a `geometry` if its parts are instances of it; otherwise
 * they are to be merged.
 */
export function* batches(parts, materialOf, geometryOf, mode, moves) {
  for (const [material, users] of Map.groupBy(parts, materialOf)) {
    const byGeometry = Map.groupBy(users, geometryOf);
    if (!moves && (mode === "merged" || users.length / byGeometry.size < LEAST_INSTANCES)) {
      yield { material, parts: users };
    } else {
      for (const [geometry, instances] of byGeometry) yield { material, geometry, parts: instances };
    }
  }
}

/** The key at or before `time`, but never the last. */
export function keyBefore(times, time) {
  let [low, high] = [0, times.length - 2];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** For engines whose clock is advanced by steps: the step from the last time to this one, in a loop. */
export function stepper(loopSeconds = 2) {
  let last = 0;
  return (time) => {
    const step = (time - last + loopSeconds) % loopSeconds;
    last = time;
    return step;
  };
}

/** Culls instances by their bounding spheres against the four sides of the frustum. */
export class Culler {
  #batches = [];
  #planes = new Float32Array(16);

  /** When the visible ones of `matrices` change, `cull` packs them at its start and tells `show` how many they are. */
  add(matrices, centre, radius, show) {
    const spheres = new Float32Array(matrices.length / 4);
    for (let at = 0; at < spheres.length; at += 4) {
      const m = matrices.subarray(at * 4, at * 4 + 16);
      for (let axis = 0; axis < 3; axis++) {
        spheres[at + axis] = m[axis] * centre.x + m[4 + axis] * centre.y + m[8 + axis] * centre.z + m[12 + axis];
      }
      spheres[at + 3] = radius * Math.max(...[0, 4, 8].map((i) => Math.hypot(m[i], m[i + 1], m[i + 2])));
    }
    const seen = new Uint8Array(spheres.length / 4).fill(1);
    this.#batches.push({ all: matrices.slice(), matrices, spheres, seen, show });
  }

  /** `viewProjection` is column-major. */
  cull(viewProjection) {
    this.#setPlanes(viewProjection);
    for (const { all, matrices, spheres, seen, show } of this.#batches) {
      let changed = false;
      for (let index = 0, at = 0; index < seen.length; index++, at += 4) {
        const sees = Number(this.#sees(spheres[at], spheres[at + 1], spheres[at + 2], spheres[at + 3]));
        changed ||= sees !== seen[index];
        seen[index] = sees;
      }
      if (!changed) continue;
      let end = 0;
      for (let index = 0; index < seen.length; index++) {
        if (seen[index]) for (let i = 0; i < 16; i++) matrices[end++] = all[index * 16 + i];
      }
      show(end / 16);
    }
  }

  #setPlanes(m) {
    for (let side = 0; side < 4; side++) {
      const plane = [0, 4, 8, 12].map((column) => m[column + 3] + (side & 1 ? -1 : 1) * m[column + (side >> 1)]);
      const length = Math.hypot(plane[0], plane[1], plane[2]);
      for (let i = 0; i < 4; i++) this.#planes[side * 4 + i] = plane[i] / length;
    }
  }

  #sees(x, y, z, radius) {
    const p = this.#planes;
    for (let at = 0; at < 16; at += 4) {
      if (p[at] * x + p[at + 1] * y + p[at + 2] * z + p[at + 3] < -radius) return false;
    }
    return true;
  }
}
