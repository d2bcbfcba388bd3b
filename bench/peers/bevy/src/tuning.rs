//! What a programmer would do by hand to make a scene fast.

use bevy::{
    animation::{AnimationTargetId, animated_field},
    asset::RenderAssetUsages,
    camera::{
        primitives::{Aabb, MeshAabb},
        visibility::{DynamicSkinnedMeshBounds, NoAutoAabb, NoCpuCulling, NoFrustumCulling},
    },
    platform::collections::HashMap,
    prelude::*,
};

#[derive(Resource)]
pub struct Clock(pub f32);

/// A node's curves, each with whether it is the scale, and the length of their clip.
#[derive(Component)]
pub struct Tracks(Vec<(VariableCurve, bool)>, f32);

impl Tracks {
    fn of(clip: &AnimationClip, target: AnimationTargetId) -> Option<Self> {
        let scale = animated_field!(Transform::scale);
        let curves = clip.curves_for_target(target)?.iter();
        let curves = curves.map(|curve| (curve.clone(), curve.0.evaluator_id() == scale.evaluator_id()));
        Some(Self(curves.collect(), clip.duration()))
    }
}

/// Samples Bevy's curves without its player and blend graph, as the other tuned peers do.
pub fn play_tracks(clock: Res<Clock>, mut nodes: Query<(&Tracks, &mut Transform)>) {
    nodes.par_iter_mut().for_each(|(Tracks(curves, duration), mut transform)| {
        for (curve, is_scale) in curves {
            let value = curve.0.sample_clamped(clock.0 % duration.max(1e-6));
            match (value.downcast_ref(), value.downcast_ref()) {
                (Some(&rotation), _) => transform.rotation = rotation,
                (_, Some(&scale)) if *is_scale => transform.scale = scale,
                (_, Some(&translation)) => transform.translation = translation,
                _ => {}
            }
        }
    });
}

/// For a spawned scene with skins, which need their hierarchy: `play_tracks` poses it, and nothing is culled.
pub fn tune_skinned(clip: &AnimationClip, world: &mut World) {
    for (_, mesh) in world.resource_mut::<Assets<Mesh>>().iter_mut() {
        mesh.asset_usage = RenderAssetUsages::all();
    }
    let mut targets = world.query::<(Entity, &AnimationTargetId)>();
    let targets: Vec<_> = targets.iter(world).map(|(entity, &id)| (entity, id)).collect();
    for (entity, id) in targets {
        let mut node = world.entity_mut(entity);
        node.remove::<AnimationTargetId>();
        if let Some(tracks) = Tracks::of(clip, id) {
            node.insert(tracks);
        }
    }
    let parts: Vec<_> = world.query_filtered::<Entity, With<Mesh3d>>().iter(world).collect();
    for part in parts {
        world.entity_mut(part).insert(NoFrustumCulling).remove::<DynamicSkinnedMeshBounds>();
    }
}

/// Respawns the loader's `scene` in `world` without its hierarchy. Equal geometries become one mesh, and
/// those with fewer than `merge_below` users are baked into one mesh per material, unless they move.
pub fn flatten(scene: &mut World, clip: AnimationClip, world: &mut World, merge_below: usize) {
    let mut parts = scene.query::<(Entity, &Mesh3d, &MeshMaterial3d<StandardMaterial>, &Aabb, &ChildOf)>();
    let mut lights = scene.query::<(Entity, &DirectionalLight)>();
    let mut lamps = scene.query::<(Entity, &PointLight)>();
    let mut cameras = scene.query::<(Entity, &Camera, &Projection)>();
    let place = |entity| {
        let path = std::iter::successors(Some(entity), |&e| scene.get::<ChildOf>(e).map(ChildOf::parent));
        path.fold(Transform::IDENTITY, |below, e| *scene.get::<Transform>(e).unwrap() * below)
    };
    for (entity, light) in lights.iter(scene) {
        world.spawn((light.clone(), place(entity)));
    }
    for (entity, lamp) in lamps.iter(scene) {
        world.spawn((lamp.clone(), place(entity)));
    }
    for (entity, camera, projection) in cameras.iter(scene) {
        world.spawn((Camera3d::default(), camera.clone(), projection.clone(), place(entity)));
    }

    let mut meshes = world.resource_mut::<Assets<Mesh>>();
    let (mut by_id, mut by_bytes, mut geometries) = (HashMap::new(), HashMap::new(), Vec::new());
    for part @ (_, id, ..) in parts.iter(scene) {
        let index = *by_id.entry(id.id()).or_insert_with(|| {
            let mut mesh = meshes.remove_untracked(id).unwrap();
            mesh.asset_usage = RenderAssetUsages::RENDER_WORLD;
            let bytes = (mesh.create_packed_vertex_buffer_data(), mesh.get_index_buffer_bytes().map(Vec::from));
            *by_bytes.entry(bytes).or_insert_with(|| {
                geometries.push((mesh, Vec::new()));
                geometries.len() - 1
            })
        });
        geometries[index].1.push(part);
    }
    drop(by_bytes);

    let (mut still, mut moving, mut baked) = (Vec::new(), Vec::new(), HashMap::<_, Mesh>::new());
    for (mesh, users) in geometries {
        let (rare, mut shared) = (users.len() < merge_below, None);
        for (entity, _, material, aabb, &ChildOf(node)) in users {
            let target = scene.get::<AnimationTargetId>(node);
            let is_root = scene.get::<AnimationPlayer>(node).is_some();
            assert!(target.is_none() || is_root, "animated nodes must be roots without children");
            let tracks = target.and_then(|&id| Tracks::of(&clip, id));
            if rare && tracks.is_none() {
                let part = mesh.clone().transformed_by(place(entity));
                match baked.get_mut(&material.0) {
                    Some(whole) => whole.merge(&part).unwrap(),
                    None => _ = baked.insert(material.0.clone(), part),
                }
                continue;
            }
            let handle = shared.get_or_insert_with(|| meshes.add(mesh.clone())).clone();
            let part = (Mesh3d(handle), material.clone(), place(entity), *aabb, NoAutoAabb, NoCpuCulling);
            match tracks {
                Some(tracks) => moving.push((part, tracks)),
                None => still.push(part),
            }
        }
    }
    for (material, mesh) in baked {
        let (aabb, mesh) = (mesh.compute_aabb().unwrap(), Mesh3d(meshes.add(mesh)));
        still.push((mesh, MeshMaterial3d(material), Transform::IDENTITY, aabb, NoAutoAabb, NoCpuCulling));
    }
    world.spawn_batch(still);
    world.spawn_batch(moving);
}
