// three.js as a peer.
import { ClusteredLighting } from "three/addons/lighting/ClusteredLighting.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import * as THREE from "three/webgpu";
import { Culler, batches, inDrawOrder, stepper } from "./tuning.mjs";

function find(root, flag) {
  return root.getObjectsByProperty(flag, true);
}

function merge(parts, material) {
  const placed = parts.map((part) => new THREE.BufferGeometry().copy(part.geometry).applyMatrix4(part.matrixWorld));
  return new THREE.Mesh(mergeGeometries(placed), material);
}

function instance({ geometry, material, parts }, culler) {
  const mesh = new THREE.InstancedMesh(geometry, material, parts.length);
  parts.forEach((part, slot) => mesh.setMatrixAt(slot, part.matrixWorld));
  culler?.add(mesh.instanceMatrix.array, geometry.boundingSphere.center, geometry.boundingSphere.radius, (count) => {
    Object.assign(mesh, { count, visible: count > 0 });
    mesh.instanceMatrix.addUpdateRange(0, count * 16);
    mesh.instanceMatrix.needsUpdate = true;
  });
  return mesh;
}

/** For parts that move, one BatchedMesh a material is faster than instancing. Notes each part's slot in `slots`. */
function batch(parts, material, slots) {
  const byGeometry = Map.groupBy(parts, (part) => part.geometry);
  const total = (count) => byGeometry.keys().reduce((sum, geometry) => sum + count(geometry), 0);
  const sizes = [total((geometry) => geometry.attributes.position.count), total((geometry) => geometry.index.count)];
  const mesh = new THREE.BatchedMesh(parts.length, ...sizes, material);
  mesh.perObjectFrustumCulled = mesh.sortObjects = false;
  for (const [geometry, users] of byGeometry) {
    const id = mesh.addGeometry(geometry);
    for (const part of users) {
      const slot = mesh.addInstance(id);
      mesh.setMatrixAt(slot, part.matrixWorld);
      slots.set(part.name, { part, mesh, slot });
    }
  }
  return mesh;
}

/** The engine's interpolants, without its mixer or hierarchy. Animated nodes must be roots. */
function playInSlots(clip, slots) {
  const tracks = clip.tracks.map((track) => {
    const [name, property] = track.name.split(".");
    const place = slots.get(name);
    return { ...place, value: place.part[property], curve: track.createInterpolant() };
  });
  const matrix = new THREE.Matrix4();
  return (time) => {
    for (const { part, mesh, slot, value, curve } of tracks) {
      value.fromArray(curve.evaluate(time));
      mesh.setMatrixAt(slot, matrix.compose(part.position, part.quaternion, part.scale));
    }
  };
}

function playInHierarchy(root, clip) {
  const mixer = new THREE.AnimationMixer(root);
  mixer.clipAction(clip).play();
  const step = stepper();
  return (time) => mixer.update(step(time));
}

/** Fills `group` with the file's parts in batches. Returns the function that poses them, if they move. */
function flatten(root, eye, clip, group, mode, culler) {
  const positionOf = (part) => new THREE.Vector3().setFromMatrixPosition(part.matrixWorld);
  const parts = inDrawOrder(find(root, "isMesh"), eye, positionOf, (part) => part.material.transparent);
  const slots = new Map();
  const materialOf = (part) => part.material;
  const meshes = clip
    ? Array.from(Map.groupBy(parts, materialOf), ([material, users]) => batch(users, material, slots))
    : Array.from(
        batches(parts, materialOf, (part) => part.geometry, mode, false),
        (each) => (each.geometry ? instance(each, culler) : merge(each.parts, each.material)),
      );
  for (const mesh of meshes) {
    Object.assign(mesh, { frustumCulled: false, matrixAutoUpdate: false, static: !clip && !culler });
    mesh.material.forceSinglePass = true;
    group.add(mesh);
  }
  return clip && playInSlots(clip, slots);
}

export async function start(browser, mode) {
  const { canvas } = browser;
  const renderer = new THREE.WebGPURenderer({
    canvas,
    antialias: true,
    alpha: false,
    powerPreference: "high-performance",
  });
  await renderer.init();
  renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
  renderer.setClearColor(0, 1);
  const scene = new THREE.Scene();
  const culler = mode === "culled" ? new Culler() : null;
  const viewProjection = new THREE.Matrix4();
  let pipeline = renderer;
  let camera, home, pose;

  function tune(root, clip) {
    const lamps = find(root, "isPointLight").length;
    if (lamps) renderer.lighting = new ClusteredLighting(Math.max(lamps, 1024));
    pipeline = new THREE.DirectRenderPipeline(renderer);
    renderer.sortObjects = false;
    const group = culler ? new THREE.Group() : new THREE.BundleGroup();
    group.static = !clip && !culler;
    scene.add(group);
    root.updateMatrixWorld(true);
    for (const object of [camera, ...find(root, "isLight")]) scene.attach(object);
    if (find(root, "isSkinnedMesh").length) {
      for (const mesh of find(root, "isMesh")) mesh.frustumCulled = false;
      group.add(root);
      return clip && playInHierarchy(root, clip);
    }
    const play = flatten(root, camera.position, clip, group, mode, culler);
    scene.updateMatrixWorld(true);
    scene.matrixWorldAutoUpdate = false;
    return play;
  }

  return {
    version: `r${THREE.REVISION}`,
    async load(bytes) {
      const { scene: root, cameras, animations } = await new GLTFLoader().parseAsync(bytes, "");
      [camera] = cameras;
      camera.aspect = canvas.clientWidth / canvas.clientHeight;
      camera.updateProjectionMatrix();
      if (mode === "default") {
        scene.add(root);
        pose = animations[0] && playInHierarchy(root, animations[0]);
      } else {
        pose = tune(root, animations[0]);
      }
      home = camera.position.clone();
    },
    ready: () => true,
    frame(time, x, y) {
      browser.runAnimationFrame();
      pose?.(time);
      camera.position.set(x, y, 0).multiplyScalar(home.length()).add(home);
      camera.updateMatrixWorld();
      culler?.cull(viewProjection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).elements);
      pipeline.render(scene, camera);
    },
  };
}
