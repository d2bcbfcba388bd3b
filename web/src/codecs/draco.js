import createDraco from "draco3d/draco_decoder_nodejs.js";

/** Holds one decoded mesh at a time. Each reader passes bytes, which last for its call, to `use`. */
class Draco {
  #draco;
  #decoder;
  #mesh;
  #scalars;

  constructor(draco) {
    this.#draco = draco;
    this.#decoder = new draco.Decoder();
    // In the order of asset::Scalar.
    this.#scalars = [draco.DT_INT8, draco.DT_UINT8, draco.DT_INT16, draco.DT_UINT16, draco.DT_UINT32, draco.DT_FLOAT32];
  }

  open(encoded) {
    if (this.#mesh) this.#draco.destroy(this.#mesh);
    this.#mesh = new this.#draco.Mesh();
    const signed = new Int8Array(encoded.buffer, encoded.byteOffset, encoded.length);
    const status = this.#decoder.DecodeArrayToMesh(signed, signed.length, this.#mesh);
    if (!status.ok()) throw Error(status.error_msg());
    return { points: this.#mesh.num_points(), faces: this.#mesh.num_faces() };
  }

  describe(id) {
    const attribute = this.#decoder.GetAttributeByUniqueId(this.#mesh, id);
    const components = this.#draco.getPointer(attribute) ? attribute.num_components() : 0;
    if (components < 1 || components > 4) throw Error(`it has no vector attribute ${id}`);
    const scalar = this.#scalars.indexOf(attribute.data_type());
    if (scalar < 0) throw Error(`attribute ${id} has a data type that no accessor can have`);
    return { scalar, components };
  }

  readIndices(use) {
    const size = 12 * this.#mesh.num_faces();
    this.#copy(size, (at) => this.#decoder.GetTrianglesUInt32Array(this.#mesh, size, at), use);
  }

  readAttribute(id, elementSize, use) {
    const attribute = this.#decoder.GetAttributeByUniqueId(this.#mesh, id);
    const size = elementSize * this.#mesh.num_points();
    const type = attribute.data_type();
    this.#copy(
      size,
      (at) => this.#decoder.GetAttributeDataArrayForAllPoints(this.#mesh, attribute, type, size, at),
      use,
    );
  }

  #copy(size, fill, use) {
    const address = this.#draco._malloc(size);
    try {
      if (!address || !fill(address)) throw Error("some of its values are missing");
      use(this.#draco.HEAPU8.subarray(address, address + size));
    } finally {
      this.#draco._free(address);
    }
  }
}

export async function start(urls) {
  const response = await fetch(urls.dracoWasm);
  if (!response.ok) throw Error(`the server answered ${response.status} for ${response.url}`);
  return new Draco(await createDraco({ wasmBinary: await response.arrayBuffer() }));
}
