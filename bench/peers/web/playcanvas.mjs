// PlayCanvas as a peer.
import * as pc from "playcanvas";
import { Culler, batches, inDrawOrder, keyBefore, stepper } from "./tuning.mjs";

const DYNAMIC_BATCH_SIZE = 1024;
// That of KHR_lights_punctual. The engine's own is 16 / (d * d + 1).
const FALLOFF = `
fn getFalloffWindow(radius: f32, toLight: vec3f) -> f32 {
  return square(saturate(1.0 - square(dot(toLight, toLight) / square(radius))));
}
fn getFalloffInvSquared(radius: f32, toLight: vec3f) -> f32 {
  return getFalloffWindow(radius, toLight) / dot(toLight, toLight);
}`;
// That of glTF, times pi as the engine's diffuse term is. Its own, Blinn-Phong, leaves metals far too dark.
const SPECULAR = `
fn getLightSpecular(h: vec3f, r: vec3f, normal: vec3f, view: vec3f, light: vec3f, gloss: f32, tbn: mat3x3f) -> f32 {
  let alpha = max(square(1.0 - gloss), 0.002);
  let nv = abs(dot(normal, view));
  let nl = saturate(-dot(normal, light));
  let spread = square(alpha / (square(dot(normal, h)) * (square(alpha) - 1.0) + 1.0));
  return spread * 0.5 / max(mix(2.0 * nl * nv, nl + nv, alpha), 1e-5);
}`;

async function makeApp(canvas, tuned) {
  const settings = { deviceTypes: ["webgpu"], antialias: true, alpha: false, powerPreference: "high-performance" };
  const lean = { stencil: false, transientColor: true, transientDepth: true };
  const graphicsDevice = await pc.createGraphicsDevice(canvas, { ...settings, ...(tuned && lean) });
  const app = new pc.AppBase(canvas);
  app.init(
    Object.assign(new pc.AppOptions(), {
      graphicsDevice,
      batchManager: pc.BatchManager,
      componentSystems: [
        pc.RenderComponentSystem,
        pc.CameraComponentSystem,
        pc.LightComponentSystem,
        pc.AnimComponentSystem,
      ],
      resourceHandlers: [
        pc.TextureHandler,
        pc.ContainerHandler,
        pc.RenderHandler,
        pc.MaterialHandler,
        pc.AnimationHandler,
      ],
    }),
  );
  const chunks = pc.ShaderChunks.get(graphicsDevice, pc.SHADERLANGUAGE_WGSL);
  chunks.add({ falloffInvSquaredPS: FALLOFF, lightSpecularBlinnPS: SPECULAR });
  return app;
}

function loadContainer(app, contents) {
  return new Promise((resolve, reject) => {
    const asset = new pc.Asset("scene", "container", { url: "scene.glb", filename: "scene.glb", contents });
    asset.on("load", () => resolve(asset.resource));
    asset.on("error", reject);
    app.assets.add(asset);
    app.assets.load(asset);
  });
}

/** Gives the lights their meaning in glTF. The engine's diffuse term has no 1/pi, and it takes colours as sRGB. */
function setLights(app, lights) {
  for (const light of lights) {
    const intensity = light.luminance / (light.type === "omni" ? 4 * Math.PI : 1) / Math.PI;
    light.intensity = intensity < 1 ? intensity ** (1 / 2.2) : intensity;
    light.color = light.color.clone().gamma();
    light.enabled = true;
  }
  if (lights.every((light) => light.type === "directional")) {
    app.scene.clusteredLightingEnabled = false;
  } else {
    const cells = new pc.Vec3(32, 2, 32);
    Object.assign(app.scene.lighting, {
      maxLights: lights.length + 1,
      maxLightsPerCell: 64,
      cells,
      shadowsEnabled: false,
    });
  }
}

/** If the parts move, notes each one's matrix in `slots`. */
function instance(device, { geometry, material, parts }, slots, culler) {
  const matrices = new Float32Array(parts.length * 16);
  parts.forEach(({ node }, slot) => {
    matrices.set(node.getWorldTransform().data, slot * 16);
    slots?.set(node, { matrices, offset: slot * 16 });
  });
  const usage = slots || culler ? pc.BUFFER_DYNAMIC : pc.BUFFER_STATIC;
  const format = pc.VertexFormat.getDefaultInstancingFormat(device);
  const buffer = new pc.VertexBuffer(device, format, parts.length, { data: matrices, usage });
  const drawn = new pc.MeshInstance(geometry, material, new pc.GraphNode());
  drawn.setInstancing(buffer);
  const upload = () => buffer.setData(matrices);
  culler?.add(matrices, geometry.aabb.center, geometry.aabb.halfExtents.length(), (count) => {
    Object.assign(drawn, { instancingCount: count, visible: count > 0 });
    if (count) upload();
  });
  return { drawn, upload };
}

function curvesOf(nodes, track, slots) {
  return track.curves.map(({ paths: [{ entityPath, propertyPath }], input, output }) => {
    const [node, property] = [nodes.get(entityPath.at(-1)), propertyPath[0]];
    const [times, { data, components }] = [track.inputs[input].data, track.outputs[output]];
    const Value = property === "localRotation" ? pc.Quat : pc.Vec3;
    const keys = Array.from(times, (_, key) => new Value(...data.slice(key * components, (key + 1) * components)));
    const mix = Value.prototype.slerp ?? Value.prototype.lerp;
    return { node, times, keys, mix, value: node[property], slot: slots?.get(node) };
  });
}

/** The loader's keys and the engine's maths, without its anim component. Nodes that have a slot must be roots. */
function player(nodes, track, slots) {
  const curves = curvesOf(nodes, track, slots);
  const matrix = new pc.Mat4();
  return (time) => {
    for (const { node, times, keys, mix, value, slot } of curves) {
      const key = keyBefore(times, time);
      mix.call(value, keys[key], keys[key + 1], (time - times[key]) / (times[key + 1] - times[key]));
      if (slot)
        slot.matrices.set(matrix.setTRS(node.localPosition, node.localRotation, node.localScale).data, slot.offset);
      else node.setLocalRotation(node.localRotation); // marks the node as moved
    }
  };
}

function draw(app, parts) {
  for (const part of parts) part.cull = part.castShadow = false;
  app.scene.layers.getLayerByName("World").addMeshInstances(parts, true);
}

/** Draws the parts in batches, without their hierarchy. Returns the function that poses them, if they move. */
function flatten(app, nodes, parts, track, mode, culler) {
  const [drawn, uploads, slots] = [[], [], track && new Map()];
  const materialOf = (part) => part.material;
  for (const batch of batches(parts, materialOf, (part) => part.mesh, mode, Boolean(track) && mode !== "merged")) {
    if (batch.geometry) {
      const instances = instance(app.graphicsDevice, batch, slots, track ? null : culler);
      drawn.push(instances.drawn);
      uploads.push(instances.upload);
      continue;
    }
    // The engine's dynamic batches move their parts as bones.
    const size = track ? DYNAMIC_BATCH_SIZE : batch.parts.length;
    for (let first = 0; first < batch.parts.length; first += size) {
      drawn.push(app.batcher.create(batch.parts.slice(first, first + size), Boolean(track)).meshInstance);
    }
  }
  draw(app, drawn);
  if (!track) return null;
  const play = player(nodes, track, slots);
  return (time) => {
    play(time);
    for (const upload of uploads) upload();
  };
}

/** The engine's own instantiation gives all the users of a mesh the same skin; here each has its own. */
function partsOf({ gltf, nodes, renders, skins, materials, meshDefaultMaterials }, byName) {
  return gltf.nodes.flatMap(({ mesh, skin }, index) => {
    const skinInstance = skins[skin] && new pc.SkinInstance(skins[skin]);
    if (skinInstance) skinInstance.bones = skins[skin].boneNames.map((name) => byName.get(name));
    return (renders[mesh]?.meshes ?? []).map((geometry) => {
      const part = new pc.MeshInstance(geometry, materials[meshDefaultMaterials[geometry.id]], nodes[index]);
      return skinInstance ? Object.assign(part, { skinInstance }) : part;
    });
  });
}

/** From the loader's nodes, without making entities. Returns the function that poses the scene, if it moves. */
function addTuned(app, { data }, track, mode, culler) {
  data.gltf.nodes.forEach((source, index) => {
    const entity = data.cameras?.get(source) ?? data.lights?.get(source);
    if (!entity) return;
    data.nodes[index].addChild(entity);
    data.nodes[index].reparent(app.root);
  });
  const nodes = new Map(data.nodes.map((node) => [node.name, node]));
  const eye = app.root.findComponent("camera").entity.getPosition();
  const positionOf = (part) => part.node.getPosition();
  const parts = inDrawOrder(partsOf(data, nodes), eye, positionOf, (part) => part.material.transparent);
  if (!data.skins.length) return flatten(app, nodes, parts, track, mode, culler);
  draw(app, parts);
  return track && player(nodes, track);
}

function addAsItComes(app, container, track) {
  const root = container.instantiateRenderEntity({ castShadows: false });
  app.root.addChild(root);
  if (track) root.addComponent("anim", { activate: true }).assignAnimation("move", track);
}

export async function start(browser, mode) {
  browser.installWindow();
  const app = await makeApp(browser.canvas, mode !== "default");
  const culler = mode === "culled" ? new Culler() : null;
  const [step, view, viewProjection] = [stepper(), new pc.Mat4(), new pc.Mat4()];
  let camera, home, pose;
  return {
    version: pc.version,
    async load(bytes) {
      const container = await loadContainer(app, bytes);
      const track = container.animations[0]?.resource;
      if (mode === "default") addAsItComes(app, container, track);
      else pose = addTuned(app, container, track, mode, culler);
      camera = app.root.findComponent("camera");
      Object.assign(camera, { enabled: true, clearColor: pc.Color.BLACK, aspectRatioMode: pc.ASPECT_AUTO });
      home = camera.entity.getPosition().clone();
      setLights(app, app.root.findComponents("light"));
      app.start();
    },
    ready: () => true,
    frame(time, x, y) {
      camera.entity.setPosition(new pc.Vec3(x, y, 0).mulScalar(home.length()).add(home));
      pose?.(time);
      culler?.cull(viewProjection.mul2(camera.projectionMatrix, view.invert(camera.entity.getWorldTransform())).data);
      app.update(step(time));
      app.fire("framerender");
      app.render();
      app.fire("frameend");
    },
  };
}
