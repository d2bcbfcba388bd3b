// What the views of one thread share: the device, and its objects that never change.

/** @type {Map<string, Promise<GPUDevice>>} */
const devices = new Map();
/** @type {WeakMap<GPUDevice, Map<string, any>>} */
const objectsOf = new WeakMap();
const serials = new WeakMap();
let lastSerial = 0;

/**
 * Equal descriptors get one device, until it is lost. It then fires "lost", as a promise would keep its listeners alive.
 * @param {GPUAdapter} adapter
 */
export function sharedDevice(adapter, descriptor) {
  async function request(key) {
    const device = await adapter.requestDevice(descriptor).catch((error) => {
      devices.delete(key);
      throw error;
    });
    objectsOf.set(device, new Map());
    device.lost.then((detail) => {
      devices.delete(key);
      device.dispatchEvent(new CustomEvent("lost", { detail }));
    });
    return device;
  }
  const key = JSON.stringify(descriptor);
  const device = devices.get(key) ?? request(key);
  devices.set(key, device);
  return device;
}

/** A WebGPU object is known by its identity. */
function keyOfValue(_, value) {
  if (!value?.constructor?.name?.startsWith("GPU")) return value;
  if (!serials.has(value)) serials.set(value, ++lastSerial);
  return serials.get(value);
}

/** What `make` returned for the first equal descriptor on this device. */
export function shared(device, method, descriptor, make = () => device[method](descriptor)) {
  const objects = /** @type {Map<string, any>} */ (objectsOf.get(device));
  const key = JSON.stringify([method, descriptor], keyOfValue);
  if (!objects.has(key)) objects.set(key, make());
  return objects.get(key);
}
