#pragma once

#include <bindery/parts.h>
#include <bindery/stage.h>

namespace bindery {

/// From a model's own space to the one that a request's points and lengths are in. With `views.normalize`, the model
/// fills a unit cube at the origin there. The cameras move in place of the model, so it looks the same.
struct Normalization {
    DVec3 center{0.0};
    double scale = 1.0;

    DVec3 to_model(const DVec3& point) const { return point / scale + center; }
    Camera to_model(Camera camera) const;
    /// Keeps the clip planes as they are.
    Camera from_model(Camera camera) const;
};

/// One of a model's animations, variants or cameras.
struct ModelEntry {
    ModelId model;
    uint32_t index = 0;
};

/// The outputs of one view, read back. It needs neither the scene nor the device.
struct RenderResult {
    Size size;
    Image image;                  ///< With Output::read_back.
    std::vector<float> radiance;  ///< With Output::linear.
    Aovs aovs;
    std::vector<Warning> warnings;

    /// Takes them from a renderer that has finished a frame of `scene` with this size and output.
    static RenderResult take(Renderer& renderer, const Scene& scene, Size size, const Output& output);
    /// From the arrays of a single view.
    static RenderResult copy_of(const ViewArrays& view, Size size);
    /// The picture, and the further outputs beside it. They refer to this object.
    std::vector<OutputFile> files(const std::filesystem::path& path, const SaveOptions& options) const;
};

/// A request, applied to the models that it names.
class RenderJob {
public:
    /// Poses the scene for one of several views, and returns what that view is to hold.
    using SubjectInView = std::function<Subject(uint32_t view)>;
    /// Returns when the renderer's frame is finished.
    using Wait = std::function<void(Renderer&)>;

    /// Poses and styles the stage's scene, and places the camera. It needs no device. The stage must outlive it.
    /// Without a size in the request or a `default_size`, the picture is square, or has the shape of the file's camera.
    RenderJob(Stage& opened, Request wanted, std::optional<Size> default_size = {});

    Stage& stage;
    Request request;
    Camera camera;
    Size size;
    Look look;
    Normalization normalization;
    bool is_framed = true;               ///< False if the request or the scene placed the camera.
    DVec3 target{0.0};                   ///< The point that views circle about.
    std::vector<ModelEntry> animations;  ///< Those that have posed the scene.
    double duration = 0.0;               ///< Of the longest.
    std::vector<ModelEntry> variants;
    std::optional<ModelEntry> file_camera;
    std::vector<NodeId> zoomed;       ///< The nodes that `camera.zoom` matches.
    std::vector<LegendEntry> legend;  ///< Of `parts.color_by`.
    std::vector<Warning> warnings;    ///< Of loading, and of the request.

    void animate(double seconds);
    /// What a camera is to hold in the present pose: the zoomed nodes, or else the scene's subject.
    Subject subject() const;
    /// Whether the camera or a section depends on where the subject is, which takes time to find.
    bool needs_subject() const;
    /// Places `camera` and `target` again, for this subject.
    void aim(const Subject& subject);

    // Unless the camera was placed, the views of these two all have the least distance that holds the subject in each.

    /// Evenly spaced about the up axis, counter-clockwise from above. A camera that was placed is the first.
    std::vector<Camera> ring_views(uint32_t count, const SubjectInView& subject) const;
    /// From directions that are uniform over the sphere. A seed gives the same ones everywhere, and a longer list
    /// starts with those of a shorter one.
    std::vector<Camera> sphere_views(uint64_t seed, uint32_t count, const Subject& subject) const;
    /// A camera, turned about the up axis by this share of a full turn.
    Camera circled(Camera view, double turns) const;

    /// The seconds until the last of the request's keyframes, or 0 without any.
    double path_duration() const;
    /// On the smooth path through those keyframes.
    Camera camera_on_path(double seconds) const;

    /// Replaces an automatic exposure with the one value that suits all views. `seek` poses the scene for a view, and
    /// returns its camera.
    void meter(Renderer& renderer, uint32_t views, const std::function<Camera(uint32_t view)>& seek);
    /// Draws one view, with the outputs that the request asks for. Depths are in the normalised space. Normals and
    /// albedo need Binding::Gpu, so a renderer with another binding needs an `aov_renderer` for them.
    RenderResult render(Renderer& renderer, const Camera& view, const Wait& wait = &Renderer::wait,
                        Renderer* aov_renderer = nullptr) const;

    /// The views of a sequence or a batch.
    struct ViewList {
        std::span<const Camera> cameras;
        Size size;
        std::function<void(size_t view)> pose;  ///< Poses the scene, if it moves.
        size_t max_pixels = size_t{1} << 23;    ///< Of the views that are drawn at once, unless one alone has more.
        Wait wait = &Renderer::wait;            ///< For traced views.
        std::function<void()> idle;             ///< If given, it is called in place of waiting for any others.
    };
    /// As `render` for each view, but several at a time. `take` gets them in order.
    void render_views(Renderer& renderer, const ViewList& views,
                      const std::function<void(size_t view, RenderResult)>& take,
                      Renderer* aov_renderer = nullptr) const;
    /// Their labels, in the normalised space. An object without a name takes the model's.
    std::vector<LabelledView> label_views(Renderer& renderer, const ViewList& views) const;

private:
    float aspect() const { return static_cast<float>(size.width) / static_cast<float>(size.height); }
    bool draws_legend() const {
        return !legend.empty() && request.output.legend && request.output.format != ImageFormat::Exr;
    }
    /// Adds the legend and the scale bar, and normalises lengths.
    void finish(RenderResult& result, const Camera& view) const;
    void draw_picture(Renderer& renderer, const ViewList& views, size_t view, RenderResult& result) const;
    void assign_objects(Parts& parts);
    void pose();
    void cut_and_aim();
    void warn_of_ignored_settings();
    /// The file's or the generated scene's camera, unless the request overrides it.
    std::optional<Camera> scene_camera() const;
    /// A camera that the request or the scene has placed, with the request's lens shift.
    Camera shifted(Camera placed) const;
    Camera requested_camera(const Subject& subject) const;
    /// Moves each camera along its own axis through `target`.
    void fit_in_all_views(std::vector<Camera>& views, const SubjectInView& subject) const;

    bool has_relative_cuts_ = false;
    std::optional<Bounds> kept_;  ///< The part of the subject's box that the section leaves.
};

}  // namespace bindery
