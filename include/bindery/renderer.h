#pragma once

#include <bindery/aov.h>
#include <bindery/camera.h>
#include <bindery/gpu/device.h>
#include <bindery/gpu/resource_table.h>
#include <bindery/image.h>
#include <bindery/labels.h>
#include <bindery/look.h>
#include <bindery/scene.h>
#include <bindery/views.h>

#include <memory>
#include <string>
#include <vector>

namespace bindery {

using gpu::Device;
using gpu::TableBackend;

/// How draws reach their data. All give the same picture; see docs/binding.md.
enum class Binding { Gpu, Instanced, Dynamic, Pooled, Rebuild };

/// What finds the triangle at each sample. `Mixed` gives small ones to compute and large ones to the hardware.
enum class Raster { Auto, Compute, Hardware, Mixed };

struct RendererOptions {
    uint32_t samples = 4;  ///< 4 or 1.
    Binding binding = Binding::Gpu;
    TableBackend table = TableBackend::Auto;
    /// `Auto` is the fastest on this device; see raster_timing.h. `Compute` and `Mixed` go only with Binding::Gpu.
    Raster raster = Raster::Auto;
    /// The most bytes of texels, mipmaps included, for a scene's images. Over it, the largest lose their top mip
    /// levels. With or without one, so they do when the device refuses memory. FrameStats::reduced_images tells.
    std::optional<uint64_t> texture_budget;
};

/// The subject, with room for its shadows if the look has a ground. `Camera::framing` then keeps them in the picture.
Subject with_ground(const Subject& subject, const Look& look);

/// The size with this longer side and the lens's `aspect`; without one, a square.
Size picture_size(const Lens& lens, uint32_t longer_side);

class Layer;

/// Where a frame goes besides the renderer's own picture.
struct Output {
    WGPUTextureView view = nullptr;  ///< A render attachment of the frame's size, such as a window's.
    WGPUTextureFormat format = WGPUTextureFormat_BGRA8Unorm;  ///< The view's; 8 bits a channel, sRGB or not.
    bool read_back = false;                                   ///< Makes the picture available to `take_image`.
    /// Makes it available to `take_radiance`, in place of `view` and `read_back`.
    bool linear = false;
    AovSet aovs;  ///< For `take_aovs`. Normals and albedo need Binding::Gpu.
    /// Keeps the frame for the application's own encoder and target, in place of `view`, `read_back` and
    /// `take_radiance`; `linear` then only leaves out the tone map. The lens must suit `projection_matrix`.
    Layer* layer = nullptr;
};

/// What the latest frame cost.
struct FrameStats {
    struct Pass {
        std::string name;
        double milliseconds = 0.0;
    };

    uint64_t draws = 0;  ///< Draw and dispatch calls.
    uint64_t bind_groups_created = 0;
    uint64_t bind_group_sets = 0;
    uint64_t upload_bytes = 0;
    uint64_t texture_bytes = 0;     ///< Held for the images of the scene, its decals and its particles.
    uint32_t tiles = 0;             ///< Parts that the picture was drawn in.
    Raster raster = Raster::Auto;   ///< The one that drew it. Views that share their dispatches are drawn in compute.
    uint32_t redraws = 0;           ///< Times that a list on the GPU filled, grew, and the frame was drawn again.
    double gpu_milliseconds = 0.0;  ///< From the first pass to the last; needs `time_passes`.
    std::vector<Pass> passes;
    double progress = 0.0;          ///< How much of it is done, from 0 to 1. A traced frame's grows with each `poll`.
    uint64_t rays = 0;              ///< Those that a traced frame has cast, shadow rays included.
    uint64_t buffer_bytes = 0;      ///< Held for the scene's geometry, clusters, nodes and materials.
    uint32_t reduced_images = 0;    ///< Those that lack top mip levels for want of memory.
    uint32_t dropped_levels = 0;    ///< The most that any of them lacks.
    float exposure = 1.0F;          ///< The look's, or the automatic one.
    float focus = 0.0F;             ///< The same for the distance in focus. It is 0 without depth of field.
    std::vector<Warning> warnings;  ///< Of drawing; those of loading are in AssetInfo.
};

/// What a pixel shows. Over the background, `node` is empty.
struct Pick {
    NodeId node;
    DecalId decal;  ///< The topmost that shows there, if any does.
    DVec3 position{0.0};
    Vec3 normal{0.0F};  ///< Of the triangle's plane, on the side that is seen.
};

/// Draws scenes. It keeps the latest few on the GPU and uploads only what changes. For one thread at a time.
class Renderer {
public:
    /// Throws ErrorCode::Unsupported if the options force a path that the device cannot run.
    explicit Renderer(const Device& device, const RendererOptions& options = {});
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    /// A renderer for another thread, with the same device and options. They share their pipelines, and with
    /// Binding::Gpu they may draw at the same time; `stats` then counts each other's work. Any thread may call this.
    Renderer sibling() const;

    /// Draws a picture and waits for it.
    Image render(const Scene& scene, const Camera& camera, Size size, const Look& look = {});

    /// Draws a view for each camera, and waits for them. Each equals the one that `render` would draw, but up to 108
    /// share their dispatches.
    ViewVectors render_views(const Scene& scene, std::span<const Camera> cameras, Size size, const Look& look = {},
                             const ViewOutputs& outputs = {.color = true}, const ViewPoses& poses = {});
    /// The same into the caller's arrays. It returns once the last views are submitted, and the scene may then be
    /// edited. Any call that draws also finishes the earlier views.
    [[nodiscard]] PendingViews start_views(const Scene& scene, std::span<const Camera> cameras, Size size,
                                           const Look& look, const ViewArrays& arrays, const ViewPoses& poses = {});
    /// True once the arrays are filled. Never waits.
    bool poll_views(const PendingViews& views);
    void wait_views(const PendingViews& views);
    /// The boxes, masks and poses of the scene's objects in each view. It needs Binding::Gpu.
    std::vector<LabelledView> label_views(const Scene& scene, std::span<const Camera> cameras, Size size,
                                          const Look& look = {}, const ViewPoses& poses = {});

    /// The automatic exposure for this view, whatever `look.exposure` is. It draws a small picture and waits for it,
    /// unless the scene's light is plainly mild. For one value that suits several views, take the least.
    float meter(const Scene& scene, const Camera& camera, Size size, const Look& look = {});

    /// Starts a frame and returns without waiting, but to `meter` a scene that is new. The scene may be edited at once.
    void draw(const Scene& scene, const Camera& camera, Size size, const Look& look = {}, const Output& output = {});
    /// True once the latest frame is finished; present it only then. Never waits. A frame that outgrew a list on the
    /// GPU is drawn again here, with more room, and a traced frame is taken a slice further.
    bool poll();
    /// Polls until the frame is finished.
    void wait();
    /// The finished frame, if it was drawn with Output::read_back.
    Image take_image();
    /// The finished frame, if it was drawn with Output::linear: four floats a pixel, top row first. They are exposed
    /// radiance without a tone map, premultiplied by alpha as OpenEXR has it, to the precision of half floats.
    std::vector<float> take_radiance();
    /// Those that Output::aovs asked for. `scene` is the one that was drawn. Here and in a pick, a node that has been
    /// removed since has no id.
    Aovs take_aovs(const Scene& scene);

    /// Starts finding what the latest frame shows at a pixel, counted from the top left. It replaces an earlier
    /// request.
    void pick(uint32_t x, uint32_t y);
    /// The answer, once, when the GPU has it. Never waits. `scene` is the one that was drawn.
    std::optional<Pick> take_pick(const Scene& scene);

    /// Makes later frames fill in their GPU times, where the device has timestamps. It slows them a little.
    void time_passes(bool on);

    /// The options, with `Auto` replaced by what was chosen. On a CPU driver, `table` is the latest frame's.
    const RendererOptions& options() const;
    const FrameStats& stats() const;

    /// For Bindery's own use.
    struct Impl;

private:
    explicit Renderer(std::unique_ptr<Impl> impl);

    std::unique_ptr<Impl> impl_;
};

}  // namespace bindery
