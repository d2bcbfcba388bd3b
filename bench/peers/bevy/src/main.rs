//! Bevy as a peer: draws a glTF file offscreen and prints one line of JSON. The method is that of the web peers.

mod options;
mod report;
mod tuning;

use bevy::{
    app::TaskPoolOptions,
    asset::{AssetMetaCheck, RenderAssetUsages},
    camera::{Exposure, ManualTextureViewHandle, RenderTarget},
    core_pipeline::{
        prepass::DepthPrepass,
        tonemapping::{DebandDither, Tonemapping},
    },
    gltf::GltfLoaderSettings,
    light::cluster::{ClusterConfig, GlobalClusterSettings},
    log::{Level, LogPlugin},
    pbr::material_uses_bindless_resources,
    prelude::*,
    render::{
        Render, RenderApp, RenderPlugin, RenderSystems,
        batching::gpu_preprocessing::GpuPreprocessingSupport,
        occlusion_culling::OcclusionCulling,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::*,
        renderer::{RenderAdapterInfo, RenderDevice, RenderQueue},
        settings::{Backends, InstanceFlags, WgpuSettings},
        texture::{ManualTextureView, ManualTextureViews},
        view::NoIndirectDrawing,
    },
    time::TimeUpdateStrategy,
    transform::systems::StaticTransformOptimizations,
    window::ExitCondition,
};
use options::{Options, USAGE, options};
use report::{_exit, finish, ms, quantile, report};
use std::{
    collections::VecDeque,
    path::Path,
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};
use tuning::{Clock, flatten, play_tracks, tune_skinned};

const TARGET: ManualTextureViewHandle = ManualTextureViewHandle(0);
const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;

struct Bench {
    app: App,
    device: RenderDevice,
    target: Texture,
    /// The camera and where the file puts it.
    camera: Option<(Entity, Vec3)>,
    time: f32,
}

impl Bench {
    fn new(o: &Options, tuned: bool) -> Self {
        let (mut wgpu, mut pools) = (WgpuSettings::default(), TaskPoolOptions::default());
        let cores = bevy::tasks::available_parallelism();
        if tuned {
            wgpu.backends = Some(Backends::VULKAN);
            wgpu.instance_flags.remove(InstanceFlags::VALIDATION_INDIRECT_CALL);
            (pools.io.min_threads, pools.io.max_threads) = (cores, cores); // these decode the PNGs
        }
        if let Some(n) = o.threads.or(tuned.then_some(cores)) {
            (pools.compute.min_threads, pools.compute.max_threads) = (n, n);
        }
        let plugins = DefaultPlugins
            .set(LogPlugin { level: Level::WARN, filter: "wgpu=error,bevy_time=error".into(), ..default() })
            .set(TaskPoolPlugin { task_pool_options: pools })
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(AssetPlugin {
                file_path: o.file.parent().unwrap().to_string_lossy().into(),
                meta_check: AssetMetaCheck::Never,
                ..default()
            })
            .set(RenderPlugin { render_creation: wgpu.into(), ..default() })
            .disable::<PipelinedRenderingPlugin>();
        let mut app = App::new();
        app.add_plugins(plugins)
            .insert_resource(ClearColor(Color::BLACK))
            .insert_resource(GlobalAmbientLight::NONE)
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
        while app.plugins_state() == bevy::app::PluginsState::Adding {
            bevy::tasks::tick_global_task_pools_on_main_thread();
        }
        app.finish();
        app.cleanup();

        if tuned {
            // Either no hierarchy is left to track, or all of it moves.
            app.insert_resource(StaticTransformOptimizations::Disabled).add_systems(Update, play_tracks);
        }
        let world = app.world_mut();
        let device = world.resource::<RenderDevice>().clone();
        let target = device.create_texture(&TextureDescriptor {
            label: None,
            size: Extent3d { width: o.size.x, height: o.size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format: FORMAT,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let view = ManualTextureView::with_default_format(target.create_view(&default()), o.size);
        world.resource_mut::<ManualTextureViews>().insert(TARGET, view);
        Self { app, device, target, camera: None, time: 0.0 }
    }

    fn render_world(&self) -> &World {
        self.app.sub_app(RenderApp).world()
    }

    fn compiling(&self) -> bool {
        self.render_world().resource::<PipelineCache>().waiting_pipelines().next().is_some()
    }

    /// Draws a frame, and returns its milliseconds before and after draining the GPU.
    fn frame(&mut self, drain: bool) -> (f64, f64) {
        let start = Instant::now();
        if let Some((camera, home)) = self.camera {
            let sway = Vec3::new(0.01 * (self.time * 2.0).sin(), 0.005 * (self.time * 3.0).sin(), 0.0);
            self.app.world_mut().get_mut::<Transform>(camera).unwrap().translation = home + sway * home.length();
        }
        self.app.insert_resource(Clock(self.time)).update();
        let cpu = ms(start);
        if drain {
            self.device.poll(PollType::wait_indefinitely()).unwrap();
        }
        assert!(self.app.should_exit().is_none(), "Bevy quit: see stderr");
        (cpu, ms(start))
    }

    /// Draws up to `count` moving frames, stopping after `seconds` once it has three.
    fn frames(&mut self, count: usize, seconds: f64, drain: bool) -> Vec<(f64, f64)> {
        let (start, mut times) = (Instant::now(), Vec::new());
        while times.len() < count && (times.len() < 3 || ms(start) < seconds * 1e3) {
            self.time += 1.0 / 60.0;
            times.push(self.frame(drain));
        }
        times
    }

    /// Holds the camera and the animation at `time`, or with `None` lets the animation run on.
    fn hold(&mut self, time: Option<f32>) {
        self.time = time.unwrap_or(self.time);
        let world = self.app.world_mut();
        for mut player in world.query::<&mut AnimationPlayer>().iter_mut(world) {
            for (_, animation) in player.playing_animations_mut() {
                match time {
                    Some(time) => animation.set_seek_time(time).pause(),
                    None => animation.resume(),
                };
            }
        }
    }

    /// The last frame's pixels, and the share of them that is not black.
    fn read(&self) -> (Vec<u8>, f64) {
        let size = self.target.size();
        let row = size.width as usize * 4;
        let stride = RenderDevice::align_copy_bytes_per_row(row);
        let buffer = self.device.create_buffer(&BufferDescriptor {
            label: None,
            size: stride as u64 * size.height as u64,
            usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let layout = TexelCopyBufferLayout { bytes_per_row: Some(stride as u32), ..default() };
        let mut encoder = self.device.create_command_encoder(&default());
        let to = TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(self.target.as_image_copy(), to, size);
        self.app.world().resource::<RenderQueue>().submit([encoder.finish()]);
        let (send, done) = mpsc::channel();
        buffer.slice(..).map_async(MapMode::Read, move |result| send.send(result).unwrap());
        self.device.poll(PollType::wait_indefinitely()).unwrap();
        done.recv().unwrap().unwrap();
        let mapped = buffer.slice(..).get_mapped_range();
        let pixels = mapped.chunks(stride).map(|line| &line[..row]).collect::<Vec<_>>().concat();
        let lit = pixels.chunks_exact(4).filter(|p| p[0] | p[1] | p[2] > 7).count();
        (pixels, lit as f64 / (size.width * size.height) as f64)
    }

    /// Loads the file and spawns its scene. The handle keeps the assets alive.
    fn load(&mut self, o: &Options, tuned: bool) -> Handle<Gltf> {
        let (start, server) = (Instant::now(), self.app.world().resource::<AssetServer>().clone());
        let settings = move |settings: &mut GltfLoaderSettings| {
            if tuned {
                settings.validate = false;
                settings.load_materials = RenderAssetUsages::RENDER_WORLD;
                settings.load_meshes = RenderAssetUsages::MAIN_WORLD; // `flatten` uploads those it keeps
            }
        };
        let name = Path::new(o.file.file_name().unwrap()).to_owned();
        let handle = server.load_builder().with_settings(settings).load::<Gltf>(name);
        while !server.is_loaded_with_dependencies(&handle) {
            assert!(!server.recursive_dependency_load_state(&handle).is_failed(), "the file did not load");
            thread::sleep(Duration::from_millis(2));
            self.frame(true);
        }
        report("parseMs", ms(start).round() as u64);
        report("stage", "prepare");

        self.spawn(&handle, o, tuned);
        self.set_camera(o, tuned);
        handle
    }

    fn spawn(&mut self, handle: &Handle<Gltf>, o: &Options, tuned: bool) {
        let world = self.app.world_mut();
        let gltf = world.resource::<Assets<Gltf>>().get(handle).unwrap();
        let scene = gltf.default_scene.as_ref().or(gltf.scenes.first()).expect("the file has no scene").id();
        let (clip, rigid) = (gltf.animations.first().cloned(), gltf.skins.is_empty());
        let take_clip = |world: &mut World| {
            let mut clips = world.resource_mut::<Assets<AnimationClip>>();
            clip.as_ref().and_then(|clip| clips.remove_untracked(clip)).unwrap_or_default()
        };
        if tuned && rigid {
            let mut scene = world.resource_mut::<Assets<WorldAsset>>().remove_untracked(scene).unwrap();
            flatten(&mut scene.world, take_clip(world), world, if o.mode == "merged" { usize::MAX } else { 4 });
            return;
        }
        world.resource_scope(|world, mut spawner: Mut<WorldInstanceSpawner>| {
            spawner.spawn_sync(world, scene).unwrap();
        });
        if tuned {
            tune_skinned(&take_clip(world), world);
        } else if let Some(clip) = clip {
            let (graph, node) = AnimationGraph::from_clip(clip);
            let graph = AnimationGraphHandle(world.add_asset(graph));
            let players: Vec<_> = world.query_filtered::<Entity, With<AnimationPlayer>>().iter(world).collect();
            for entity in players {
                let mut player = AnimationPlayer::default();
                player.play(node).repeat();
                world.entity_mut(entity).insert((player, graph.clone()));
            }
        }
    }

    fn set_camera(&mut self, o: &Options, tuned: bool) {
        let world = self.app.world_mut();
        let unclustered = tuned && world.query::<&PointLight>().iter(world).next().is_none();
        if unclustered {
            world.resource_mut::<GlobalClusterSettings>().gpu_clustering = None;
        }
        let mut cameras = world.query::<(Entity, &Camera, &Transform)>();
        let (id, _, at) = cameras.iter(world).find(|c| c.1.is_active).expect("the file has no camera");
        self.camera = Some((id, at.translation));
        let mut camera = world.entity_mut(id);
        // An exposure of 1, as the other peers have: at Bevy's own, a light of 2 lux gives a black picture.
        camera.insert((RenderTarget::TextureView(TARGET), Msaa::Sample4, Exposure { ev100: -1.2f32.log2() }));
        camera.insert((Tonemapping::None, DebandDither::Disabled));
        if unclustered {
            camera.insert(ClusterConfig::None);
        }
        match &*o.with {
            "prepass" => camera.insert(DepthPrepass),
            "occlusion" => camera.insert((DepthPrepass, OcclusionCulling)),
            "direct" => camera.insert(NoIndirectDrawing),
            _ => &mut camera,
        };
    }

    /// Turns Bevy's pipelined rendering on, with the two frames in flight that its swapchain would allow.
    fn pipeline(&mut self) {
        let mut in_flight = VecDeque::new();
        let throttle = move |device: Res<RenderDevice>, queue: Res<RenderQueue>| {
            in_flight.push_back(queue.submit([]));
            if in_flight.len() > 2 {
                device.poll(PollType::Wait { submission_index: in_flight.pop_front(), timeout: None }).unwrap();
            }
        };
        self.app.sub_app_mut(RenderApp).add_systems(Render, throttle.in_set(RenderSystems::PostCleanup));
        PipelinedRenderingPlugin.build(&mut self.app);
        PipelinedRenderingPlugin.cleanup(&mut self.app);
    }
}

fn main() {
    let Some(o) = options() else {
        eprintln!("{USAGE}");
        _exit(2)
    };
    let tuned = o.mode != "default";
    report("engine", "bevy");
    report("version", "0.19.1");
    report("size", format!("{}x{}", o.size.x, o.size.y));
    report("stage", "init");
    std::panic::set_hook(Box::new(|panic| {
        eprintln!("bevy-bench: {panic}");
        report("error", panic.payload_as_str().unwrap_or("panic"));
        finish("error")
    }));

    // Starting the engine, with the pipelines that it compiles for itself, is not part of loading.
    let start = Instant::now();
    let mut bench = Bench::new(&o, tuned);
    bench.frames(3, 0.0, true);
    while bench.compiling() {
        bench.frame(true);
    }
    report("adapter", &bench.app.world().resource::<RenderAdapterInfo>().name);
    report("bindless", material_uses_bindless_resources::<StandardMaterial>(&bench.device));
    report("gpuDriven", bench.render_world().resource::<GpuPreprocessingSupport>().is_culling_supported());
    report("threads", bevy::tasks::ComputeTaskPool::get().thread_num());
    report("initMs", ms(start).round() as u64);

    // Bevy leaves out of a frame whatever is not ready. So hold still until the picture has stopped
    // filling and nothing is compiling: loading ended with the first frame that showed that picture.
    // Only growth counts, so that a picture that flickers still settles.
    report("stage", "load");
    let start = Instant::now();
    let _gltf = bench.load(&o, tuned);
    report("stage", "first-frame");
    bench.hold(Some(0.0));
    let (mut loaded, mut settled, mut steady) = (0.0, 0.0, 0);
    while steady < 5 {
        bench.frame(true);
        let (now, coverage) = (ms(start), bench.read().1);
        if coverage > settled + 1e-4 {
            (loaded, settled, steady) = (now, coverage, 0);
        } else if !bench.compiling() {
            steady += 1;
        }
    }
    if settled == 0.0 {
        finish("blank")
    }
    report("loadMs", loaded.round() as u64);

    report("stage", "measure");
    bench.hold(None);
    bench.frames(60, o.seconds / 4.0, true);
    let times = bench.frames(o.frames, o.seconds, true);
    report("frames", times.len());
    report("cpuMs", quantile(times.iter().map(|t| t.0), 0.5));
    report("wallMs", quantile(times.iter().map(|t| t.1), 0.5));
    report("wallP95Ms", quantile(times.iter().map(|t| t.1), 0.95));

    report("stage", "pipelined");
    bench.pipeline();
    bench.frames(5, f64::MAX, false);
    report("pipelinedMs", quantile(bench.frames(o.frames, o.seconds, false).iter().map(|t| t.1), 0.5));

    // The same pose as the other peers' pictures. Rendering is now a frame behind.
    report("stage", "picture");
    bench.hold(Some(0.7));
    bench.frame(false);
    bench.frame(false);
    let (pixels, coverage) = bench.read();
    report("coverage", (coverage * 1e3).round() / 1e3);
    if let Some(path) = &o.png {
        let image = Image::new(bench.target.size(), TextureDimension::D2, pixels, FORMAT, default());
        image.try_into_dynamic().unwrap().to_rgb8().save(path).expect("cannot write the PNG");
    }
    report("stage", "done");
    finish(if coverage < 0.02 { "blank" } else { "ok" })
}
