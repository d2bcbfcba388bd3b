#pragma once

// The state of a Renderer. renderer_impl.cpp takes a frame from its start to its end, and views/ makes frames of many
// views.

#include <bindery/renderer.h>

#include "render/exposure_meter.h"
#include "render/frame_graph.h"
#include "render/lens_warp.h"

namespace bindery {
namespace render {

/// Where the views of one call go.
struct ViewsCall {
    Size size;
    ViewArrays arrays;
    bool is_done = false;
};

/// Throws ErrorCode::InvalidArgument unless a renderer can draw this.
void check_frame(Size size, const Look& look, const Output& output, const Context& context);

}  // namespace render

struct Renderer::Impl {
    /// A frame that waits for its exposure. In a browser, which cannot block, the scene must outlive that wait.
    struct Metered {
        const Scene* scene;
        Camera camera;
        Size size;
        Look look;
        Output output;
        render::ExposureMeter meter;
        render::MeteredView view;
    };

    /// A frame's share of a call for many views.
    struct Delivery {
        std::weak_ptr<render::ViewsCall> call;
        std::shared_ptr<const scene::InstanceLabels> labels;
        bool is_last = false;

        /// Copies what has arrived. `is_finished` says that the frame will not be drawn again.
        void take(render::FrameReads& reads, bool is_finished) const;
    };

    /// What siblings share of their multiview contexts. The first to need it makes it.
    struct MultiviewPrograms {
        std::once_flag made;
        std::optional<render::Programs> programs;
    };

    Impl(const Device& device, const RendererOptions& options);
    /// For another thread.
    explicit Impl(const Impl* sibling);

    /// With the device's limit, so that a BVH for decals which it cannot hold is not built first.
    std::shared_ptr<const scene::DrawState> state_of(const Scene& scene) const;
    /// The exposure for a look, unless that takes the meter.
    std::optional<float> known_exposure(const Scene& scene, const Camera& view, Size frame_size, const Look& look,
                                        const Output& output);
    /// Returns the exposure again.
    float remember(const Scene& scene, const Look& look, const render::ExposureMeter& meter, float exposure,
                   render::MeteredView view);
    void start_metering(const Scene& scene, Camera view, const render::ExposureMeter& meter);
    /// Draws the meter's pictures and waits for them.
    float run_meter(const Scene& scene, const Camera& view, render::ExposureMeter& meter);

    /// Starts a frame of one view. `look` has an exposure.
    void start(const Scene& scene, const Camera& view, Size frame_size, const Look& look, const Output& output);
    /// `set_up` prepares the frame in `graph`, and is called again if memory runs out.
    void start(const Scene& scene, const Look& look, bool is_multiview, const std::function<void()>& set_up);
    /// Takes the frame in flight further, and starts the one that waits for the meter.
    void advance();
    void wait_and_advance();
    void wait();
    /// Before a new frame: fills the arrays of the latest call for many views, and forgets the latest frame's figures.
    void finish_earlier_work();
    /// Of the finished frame, which has one view.
    ViewVectors take(const ViewOutputs& wanted, const scene::InstanceLabels* labels = nullptr);
    void pick(const glm::ivec2& pixel);
    /// Only a renderer with an unfinished frame in it shares a layer's sink.
    void check_is_free(const Layer& layer) const;
    std::shared_ptr<const render::LensWarp> warp_for(const Lens& lens, Size picture);

    const bool table_follows_scene;  ///< See image_sizes.h.
    const bool forces_hardware;
    render::Context context;
    std::shared_ptr<MultiviewPrograms> multiview_programs = std::make_shared<MultiviewPrograms>();
    std::unique_ptr<render::Context> multiview_context;
    render::ExposureMemory exposures;
    std::optional<Metered> metered;
    std::shared_ptr<render::SceneCache> scenes;
    std::unique_ptr<render::FrameGraph> plain_graph;
    std::unique_ptr<render::FrameGraph> multiview_graph;
    render::FrameGraph* graph = nullptr;  ///< That of the latest frame.
    std::optional<gpu::PassTimer> timer;
    FrameStats stats;
    bool in_flight = false;
    bool awaits_pipelines = false;  ///< The frame in flight is not yet submitted.

    // Of the latest frame, if it has one view.
    Size size;  ///< Empty for any other, and if it failed.
    Camera camera;
    AovSet aovs;
    std::shared_ptr<const render::LensWarp> warp;  ///< The latest that was made; `is_warped` says whether it applies.
    bool is_warped = false;
    std::optional<glm::ivec2> wanted_pixel;
    uint32_t drawn_generation = 0;  ///< A node of a later one has taken the place of one that the frame shows.

    std::optional<Delivery> delivery;  ///< Of the latest frame, until that is done.
    /// The frame before is copied from these while the GPU draws the next.
    render::FrameReads earlier_reads{context.device};

private:
    void drop_graphs();
    void choose_table(const scene::DrawState& state);
    template <class Step>
    void run(const Step& step);
    template <class Step>
    void run_within_memory(const Step& step);
    std::optional<float> read_meter(const Scene& scene, const Camera& view, render::ExposureMeter& meter);
    void start_pick();
    void submit();
    void settle();
};

}  // namespace bindery
