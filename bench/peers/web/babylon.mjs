// Babylon.js as a peer.
import * as BABYLON from "@babylonjs/core";
import "@babylonjs/loaders/glTF/2.0/index.js";
import { Culler, batches, inDrawOrder, keyBefore, stepper } from "./tuning.mjs";

const KEYS_A_SECOND = 60;
const sourceOf = (part) => part.sourceMesh ?? part;

function emptyMesh(scene, like) {
  const mesh = new BABYLON.Mesh("", scene);
  Object.assign(mesh, { material: like.material, sideOrientation: like.sideOrientation, isPickable: false });
  mesh.alwaysSelectAsActiveMesh = mesh.doNotSyncBoundingInfo = true;
  return mesh;
}

function merge(mesh, parts) {
  const [first, ...rest] = parts.map((part) =>
    BABYLON.VertexData.ExtractFromMesh(sourceOf(part), true, true).transform(part.getWorldMatrix()),
  );
  (rest.length ? first.merge(rest, true) : first).applyToMesh(mesh);
}

/** Thin instances. If they move, notes each part's matrix in `slots`. */
function instance(mesh, { geometry: source, parts }, slots, culler) {
  const matrices = new Float32Array(parts.length * 16);
  source.geometry.applyToMesh(mesh);
  parts.forEach((part, slot) => {
    part.getWorldMatrix().copyToArray(matrices, slot * 16);
    slots?.set(part, { matrices, offset: slot * 16 });
  });
  mesh.thinInstanceSetBuffer("matrix", matrices, 16, !slots && !culler);
  const { center, radius } = source.getBoundingInfo().boundingSphere;
  culler?.add(matrices, center, radius, (count) => {
    Object.assign(mesh, { thinInstanceCount: count, isVisible: count > 0 });
    if (count) mesh.thinInstanceBufferUpdated("matrix");
  });
}

/** The loader's keys and the engine's maths, without Animatables. Nodes that have a slot must be roots. */
function player(group, slots) {
  const tracks = group.targetedAnimations.map(({ animation, target: node }) => ({
    node,
    times: animation.getKeys().map((key) => key.frame / KEYS_A_SECOND),
    keys: animation.getKeys().map((key) => key.value),
    mix: animation.targetProperty === "rotationQuaternion" ? BABYLON.Quaternion.SlerpToRef : BABYLON.Vector3.LerpToRef,
    value: node[animation.targetProperty],
    slot: slots?.get(node),
  }));
  const matrix = new BABYLON.Matrix();
  return (time) => {
    for (const { node, times, keys, mix, value, slot } of tracks) {
      const key = keyBefore(times, time);
      mix(keys[key], keys[key + 1], (time - times[key]) / (times[key + 1] - times[key]), value);
      if (slot) {
        BABYLON.Matrix.ComposeToRef(node.scaling, node.rotationQuaternion, node.position, matrix);
        matrix.copyToArray(slot.matrices, slot.offset);
      }
    }
  };
}

/** Adds to the scene only what is built from the container. Returns the function that poses it, if it moves. */
function flatten(scene, container, mode, culler) {
  const [group] = container.animationGroups;
  const parts = inDrawOrder(
    container.meshes.filter((part) => part.getTotalVertices()),
    container.cameras[0].parent.position,
    (part) => part.computeWorldMatrix(true).getTranslation(),
    (part) => part.material.needAlphaBlendingForMesh(part),
  );
  const slots = group && new Map();
  const meshes = [];
  for (const batch of batches(parts, (part) => part.material, sourceOf, mode, Boolean(group))) {
    const mesh = emptyMesh(scene, sourceOf(batch.parts[0]));
    if (batch.geometry) instance(mesh, batch, slots, group ? null : culler);
    else merge(mesh, batch.parts);
    meshes.push(mesh.freezeWorldMatrix());
  }
  for (const material of container.materials) scene.addMaterial(material);
  scene.addCamera(container.cameras[0]);
  addLights(scene, container);
  if (!group) return null;
  const play = player(group, slots);
  return (time) => {
    play(time);
    for (const mesh of meshes) mesh.thinInstanceBufferUpdated("matrix");
  };
}

function addLights(scene, container) {
  const lamps = container.lights.filter((light) => light instanceof BABYLON.PointLight);
  for (const light of container.lights) scene.addLight(light);
  if (!lamps.length) return;
  // Clustering takes only lights that leave their falloff to the material.
  for (const lamp of lamps) lamp.falloffType = BABYLON.Light.FALLOFF_DEFAULT;
  for (const material of container.materials) material.useGLTFLightFalloff = true;
  new BABYLON.ClusteredLightContainer("lamps", lamps, scene);
}

/** Turns off the refinements of shading that glTF does not ask for. */
function simplify(material) {
  material.enableSpecularAntiAliasing = material.brdf.useEnergyConservation = false;
  material.brdf.baseDiffuseModel = BABYLON.Constants.MATERIAL_DIFFUSE_MODEL_LAMBERT;
}

/** Skins need their hierarchy. */
function keepSkinned(container) {
  container.addAllToScene();
  for (const mesh of container.meshes) mesh.alwaysSelectAsActiveMesh = mesh.doNotSyncBoundingInfo = true;
  return container.animationGroups[0] && player(container.animationGroups[0]);
}

export async function start({ canvas }, mode) {
  const tuned = mode !== "default";
  const settings = { antialias: true, powerPreference: "high-performance", audioEngine: false };
  const engine = new BABYLON.WebGPUEngine(canvas, { ...settings, doNotHandleContextLost: tuned, stencil: !tuned });
  await engine.initAsync();
  const maps = { useGeometryUniqueIdsMap: true, useMaterialMeshMap: true, useClonedMeshMap: true };
  const scene = new BABYLON.Scene(engine, tuned ? maps : undefined);
  scene.clearColor = new BABYLON.Color4(0, 0, 0, 1);
  scene.useRightHandedSystem = true;
  const culler = mode === "culled" ? new Culler() : null;
  let camera, home, pose, snapshots;

  async function loadAsItComes(bytes) {
    await BABYLON.AppendSceneAsync(bytes, scene, { pluginExtension: ".glb" });
    camera = scene.activeCamera = scene.cameras[0];
    // The benchmark's clock replaces the wall's.
    const [animate, step] = [scene._animate, stepper()];
    pose = (time) => {
      scene._animate = animate.bind(scene, step(time) * 1000);
    };
    await scene.whenReadyAsync();
  }

  async function loadTuned(bytes) {
    const options = { pluginExtension: ".glb", pluginOptions: { gltf: { animationStartMode: 0 } } };
    const container = await BABYLON.LoadAssetContainerAsync(bytes, scene, options);
    camera = scene.activeCamera = container.cameras[0];
    scene.skipPointerMovePicking = scene.blockMaterialDirtyMechanism = true;
    container.materials.forEach(simplify);
    pose = container.skeletons.length ? keepSkinned(container) : flatten(scene, container, mode, culler);
    scene.blockMaterialDirtyMechanism = false;
    await scene.whenReadyAsync();
    for (const material of scene.materials) material.freeze();
    if (culler) {
      engine.compatibilityMode = false; // keeps a bundle for each draw
    } else {
      snapshots = new BABYLON.SnapshotRenderingHelper(scene);
      snapshots.enableSnapshotRendering();
    }
  }

  return {
    version: BABYLON.AbstractEngine.Version,
    async load(bytes) {
      await (tuned ? loadTuned : loadAsItComes)(new Uint8Array(bytes));
      home = camera.parent.position.clone();
    },
    ready: () => snapshots?.isReady ?? true,
    frame(time, x, y) {
      camera.parent.position.set(x, y, 0).scaleInPlace(home.length()).addInPlace(home);
      camera.parent.computeWorldMatrix(true);
      engine.beginFrame();
      pose?.(time);
      culler?.cull(camera.getViewMatrix().multiply(camera.getProjectionMatrix()).m);
      scene.render();
      engine.endFrame();
    },
  };
}
