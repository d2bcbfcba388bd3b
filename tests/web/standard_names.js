// Makes a worker's WebGPU know the resource table only by the names in the proposal, as a later browser will.
{
  const [STANDARD, EXPERIMENTAL] = ["sampling-resource-table", "chromium-experimental-sampling-resource-table"];
  const real = (name) => ({ [STANDARD]: EXPERIMENTAL, [EXPERIMENTAL]: "no-longer-known" })[name] ?? name;
  const rewrite = (prototype, method, change) => {
    const original = prototype[method];
    prototype[method] = function (parameter) {
      return original.call(this, change(parameter));
    };
  };
  rewrite(GPUSupportedFeatures.prototype, "has", real);
  rewrite(GPUAdapter.prototype, "requestDevice", (descriptor) => ({
    ...descriptor,
    requiredFeatures: descriptor.requiredFeatures.map(real),
  }));
  rewrite(GPUDevice.prototype, "createShaderModule", (descriptor) => ({
    ...descriptor,
    code: descriptor.code
      .replace("chromium_experimental_resource_table", "no_longer_known")
      .replace("enable resource_table", "enable chromium_experimental_resource_table"),
  }));
  globalThis.hasStandardNames = true;
}
