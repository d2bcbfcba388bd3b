// Devices and renderers.

#include <unistd.h>

#include <atomic>

#include "view_arguments.h"

namespace bindery::python {
namespace {

/// The process that first used a driver. A driver's threads do not survive a fork, so a child would wait for ever.
std::atomic<pid_t> driver_process = 0;

bool is_forked() {
    pid_t first = 0;
    return !driver_process.compare_exchange_strong(first, getpid()) && first != getpid();
}

void refuse_if_forked() {
    if (is_forked()) {
        throw Error(ErrorCode::Unsupported,
                    "this process was forked from one that had used the GPU; expected workers started by 'spawn' or "
                    "'forkserver', or a first Device made after the fork");
    }
}

/// One thread at a time submits to a device.
struct Gpu {
    explicit Gpu(const gpu::DeviceOptions& options) : device(Device::create(options)) {}

    /// `before_view` may run any Python, and so free another renderer, but it may not draw.
    std::unique_lock<std::recursive_mutex> take_turn() {
        refuse_if_forked();
        std::unique_lock turn(mutex);
        if (is_in_views) {
            refuse("before_view may edit the scene, but not use a renderer of the same device");
        }
        return turn;
    }

    Device device;
    std::recursive_mutex mutex;
    bool is_in_views = false;
};

struct SharedDevice {
    SharedDevice(std::optional<uint32_t> adapter, const std::string& limits) {
        refuse_if_forked();
        const gpu::DeviceOptions options{.limits = request_with("limits", limits, "limits").device.limits,
                                         .adapter = adapter};
        gpu = std::shared_ptr<Gpu>(new Gpu(options), [](Gpu* made) {
            if (!is_forked()) {
                delete made;
            }
        });
    }

    std::shared_ptr<Gpu> gpu;
};

using OutputNames = std::vector<std::string>;

Output output_for(const OutputNames& names) {
    ViewOutputs wanted;
    for_each_output([&](const char* name, size_t, bool& flag) { flag = std::ranges::count(names, name) > 0; }, wanted);
    return {.read_back = wanted.color, .linear = wanted.radiance, .aovs = aovs_of(wanted)};
}

/// It also passes on the result's warnings.
Outputs to_arrays(RenderResult& result) {
    warn(result.warnings);
    Aovs& aovs = result.aovs;
    ViewVectors all{std::move(result.image.pixels), std::move(result.radiance),    std::move(aovs.depth),
                    std::move(aovs.normal),         std::move(aovs.albedo.pixels), std::move(aovs.id),
                    std::move(aovs.object),         std::move(aovs.position),      std::move(aovs.camera_normal)};
    const auto [width, height] = result.size;
    Outputs arrays;
    const auto add = [&](const char* name, size_t channels, auto& values) {
        if (!values.empty()) {
            arrays[name] = channels == 1 ? to_array(std::move(values), {height, width})
                                         : to_array(std::move(values), {height, width, channels});
        }
    };
    for_each_output(add, all);
    return arrays;
}

/// It keeps the arrays for as long as the renderer may write to them.
struct PendingArrays {
    PendingArrays(std::shared_ptr<Gpu> device, const nb::dict& outputs) : gpu(std::move(device)), arrays(outputs) {}
    PendingArrays(const PendingArrays&) = delete;
    PendingArrays& operator=(const PendingArrays&) = delete;
    ~PendingArrays() {
        if (!is_forked()) {
            without_gil([&] {
                const std::scoped_lock turn(gpu->mutex);
                views = {};
            });
        }
    }

    std::shared_ptr<Gpu> gpu;
    OutputArrays arrays;
    PendingViews views;
};

class SharedRenderer {
public:
    SharedRenderer(const SharedDevice& device, uint32_t samples, const std::string& binding, const std::string& table,
                   const std::string& raster, std::optional<uint64_t> texture_budget)
        : gpu_(device.gpu) {
        const RendererOptions options{samples, request_with("binding", binding, "binding").renderer.binding,
                                      request_with("table", table, "table").renderer.table,
                                      request_with("raster", raster, "raster").renderer.raster, texture_budget};
        const auto turn = gpu_->take_turn();
        renderer_ = std::make_unique<Renderer>(gpu_->device, options);
    }

    ~SharedRenderer() {
        if (is_forked()) {
            std::ignore = renderer_.release();
            return;
        }
        without_gil([&] {
            const std::scoped_lock turn(gpu_->mutex);
            renderer_.reset();
        });
    }

    Outputs draw(std::shared_ptr<SharedScene> shared, const Camera& camera, uint32_t width, uint32_t height,
                 const Look& look, const OutputNames& wanted) {
        const Output output = output_for(wanted);
        RenderResult result = without_gil([&] {
            const auto turn = gpu_->take_turn();
            // The earlier scene leaves with `shared`, once the GIL is back.
            std::swap(latest_, shared);
            const std::scoped_lock lock(latest_->mutex);
            renderer_->draw(latest_->scene, camera, {width, height}, look, output);
            wait(look);
            return RenderResult::take(*renderer_, latest_->scene, {width, height}, output);
        });
        return to_arrays(result);
    }

    std::pair<Camera, Outputs> run(const std::vector<Path>& models, const nb::dict& settings,
                                   const OutputNames& wanted) {
        Request request = to_settings(settings).applied_to({.models = {models.begin(), models.end()}});
        const Output output = output_for(wanted);
        request.output.aovs = output.aovs;
        request.output.format = output.linear ? ImageFormat::Exr : ImageFormat::Png;
        Stage stage = without_gil([&] { return Stage::open(StageSource::of(request)); });
        RenderJob job = without_gil([&] { return RenderJob(stage, request); });
        warn(job.warnings);
        std::shared_ptr<SharedScene> earlier;
        RenderResult result = without_gil([&] {
            const auto turn = gpu_->take_turn();
            job.meter(*renderer_, 1, [&](uint32_t /*view*/) { return job.camera; });
            RenderResult drawn = job.render(*renderer_, job.camera, [&](Renderer&) { wait(job.look); });
            earlier = std::exchange(latest_, std::make_shared<SharedScene>(std::move(stage.scene)));
            return drawn;
        });
        return {job.camera, to_arrays(result)};
    }

    std::unique_ptr<PendingArrays> start_views(std::shared_ptr<SharedScene> shared, nb::handle views, uint32_t width,
                                               uint32_t height, const Look& look, const nb::dict& outputs) {
        auto pending = std::make_unique<PendingArrays>(gpu_, outputs);
        warn(with_views(
            shared, views, look.trace.samples > 0, [&](const Scene& scene, auto cameras, const ViewPoses& poses) {
                pending->views =
                    renderer_->start_views(scene, cameras, {width, height}, look, pending->arrays.spans, poses);
                return renderer_->stats().warnings;
            }));
        return pending;
    }

    bool poll_views(const PendingArrays& pending, bool waits) {
        const auto turn = gpu_->take_turn();
        if (waits) {
            renderer_->wait_views(pending.views);
        }
        return renderer_->poll_views(pending.views);
    }

    std::vector<LabelledView> label_views(std::shared_ptr<SharedScene> shared, nb::handle views, uint32_t width,
                                          uint32_t height, const Look& look) {
        return with_views(shared, views, false, [&](const Scene& scene, auto cameras, const ViewPoses& poses) {
            return renderer_->label_views(scene, cameras, {width, height}, look, poses);
        });
    }

    float meter(SharedScene& shared, const Camera& camera, uint32_t width, uint32_t height, const Look& look) {
        const auto turn = gpu_->take_turn();
        const std::scoped_lock lock(shared.mutex);
        return renderer_->meter(shared.scene, camera, {width, height}, look);
    }

    std::optional<Pick> pick(uint32_t x, uint32_t y) {
        const auto turn = gpu_->take_turn();
        renderer_->pick(x, y);  // throws if nothing has been drawn
        if (!latest_) {
            return {};
        }
        const std::scoped_lock lock(latest_->mutex);
        gpu_->device.wait();
        const std::optional<Pick> found = renderer_->take_pick(latest_->scene);
        return found && found->node ? found : std::nullopt;
    }

    void time_passes(bool on) {
        const auto turn = gpu_->take_turn();
        renderer_->time_passes(on);
    }

    FrameStats stats() {
        const auto turn = gpu_->take_turn();
        return renderer_->stats();
    }

private:
    /// Returns `use(scene, cameras, poses)`. The earlier scene takes the place of `shared`, to leave once the GIL is
    /// back.
    template <class Use>
    std::invoke_result_t<Use, const Scene&, std::span<const Camera>, ViewPoses> with_views(
        std::shared_ptr<SharedScene>& shared, nb::handle views, bool is_slow, const Use& use) {
        ViewArguments arguments(views);
        return without_gil([&] {
            const auto turn = gpu_->take_turn();
            std::swap(latest_, shared);
            const std::scoped_lock lock(latest_->mutex);
            const auto leave = [](Gpu* gpu) { gpu->is_in_views = false; };
            const std::unique_ptr<Gpu, decltype(leave)> inside(gpu_.get(), leave);
            gpu_->is_in_views = true;
            return use(latest_->scene, std::span<const Camera>(arguments.cameras),
                       arguments.poses(latest_->scene, is_slow));
        });
    }

    void wait(const Look& look) {
        while (look.trace.samples > 0 && !renderer_->poll()) {
            raise_if_interrupted();
            gpu_->device.wait();
        }
        renderer_->wait();
    }

    std::shared_ptr<Gpu> gpu_;
    std::unique_ptr<Renderer> renderer_;
    std::shared_ptr<SharedScene> latest_;
};

}  // namespace

void bind_renderer(nb::module_& module) {
    module.def(
        "adapters",
        [] {
            refuse_if_forked();
            return Device::adapters();
        },
        ReleasesGil(), "The GPUs and CPU drivers of this machine, best first.");

    nb::class_<SharedDevice>(module, "Device", "A WebGPU device. The renderers that share one take turns.")
        .def(nb::init<std::optional<uint32_t>, const std::string&>(), "adapter"_a = nb::none(), nb::kw_only(),
             "limits"_a = "best", ReleasesGil(),
             nb::sig("def __init__(self, adapter: int | None = None, *, limits: typing.Literal['best', 'core'] = "
                     "'best') -> None"),
             "`adapter` is an index into `adapters()`. 'core' asks for default limits and no optional feature.")
        .def_prop_ro("adapter", [](const SharedDevice& self) { return self.gpu->device.adapter(); });

    const nb::class_<PendingArrays> pending(module, "PendingArrays");

    nb::class_<SharedRenderer>(module, "Renderer")
        .def(nb::init<const SharedDevice&, uint32_t, const std::string&, const std::string&, const std::string&,
                      std::optional<uint64_t>>(),
             "device"_a, "samples"_a, "binding"_a, "table"_a, "raster"_a, "texture_budget"_a.none(), ReleasesGil())
        .def("draw", &SharedRenderer::draw, "scene"_a, "camera"_a, "width"_a, "height"_a, "look"_a, "outputs"_a)
        .def("run", &SharedRenderer::run, "models"_a, "settings"_a, "outputs"_a,
             nb::sig("def run(self, models: collections.abc.Sequence[str | os.PathLike[str]], settings: dict[str, "
                     "typing.Any], outputs: collections.abc.Sequence[str]) -> tuple[bindery.camera.Camera, dict[str, "
                     "numpy.typing.NDArray[typing.Any]]]"))
        .def("start_views", &SharedRenderer::start_views, "scene"_a, "views"_a, "width"_a, "height"_a, "look"_a,
             "outputs"_a,
             nb::sig(
                 "def start_views(self, scene: Scene, views: object, width: int, height: int, look: bindery.look.Look, "
                 "outputs: dict[str, typing.Any]) -> PendingArrays"))
        .def("poll_views", &SharedRenderer::poll_views, "pending"_a, "waits"_a, ReleasesGil())
        .def("label_views", &SharedRenderer::label_views, "scene"_a, "views"_a, "width"_a, "height"_a, "look"_a)
        .def("meter", &SharedRenderer::meter, "scene"_a, "camera"_a, "width"_a, "height"_a, "look"_a, ReleasesGil())
        .def("pick", &SharedRenderer::pick, "x"_a, "y"_a, ReleasesGil())
        .def("time_passes", &SharedRenderer::time_passes, "on"_a, ReleasesGil())
        .def("stats", &SharedRenderer::stats, ReleasesGil());
}

}  // namespace bindery::python
