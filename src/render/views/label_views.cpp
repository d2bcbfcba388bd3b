// Finds each object's visible silhouette from the `object` output, and its whole one by drawing it alone.

#include <bit>
#include <map>

#include "base/parallel.h"
#include "base/text.h"
#include "render/views/view_job.h"

namespace bindery {
namespace {

// Of the ids that are held at a time.
constexpr size_t most_id_pixels = 1 << 24;
// A window starts at a multiple of this, so that cut-outs are dithered as in the picture.
constexpr int window_alignment = 16;

/// Builds a Silhouette from runs of pixels down a column. They come in COCO's order.
class SilhouetteBuilder {
public:
    explicit SilhouetteBuilder(Size picture) : picture_(picture.width, picture.height) {}

    void add(int x, int first_y, int end_y) {
        low_ = glm::min(low_, {x, first_y});
        high_ = glm::max(high_, {x + 1, end_y});
        made_.pixels += end_y - first_y;
        const int first = std::max(first_y, 0);
        const int end = std::min(end_y, picture_.y);
        if (x < 0 || x >= picture_.x || first >= end) {
            return;
        }
        const auto start = static_cast<uint32_t>(x * picture_.y + first);
        if (start != encoded_ || made_.runs.empty()) {
            made_.runs.insert(made_.runs.end(), {start - encoded_, 0});
        }
        made_.runs.back() += end - first;
        encoded_ = start + (end - first);
    }

    Silhouette finish() && {
        if (const auto all = static_cast<uint32_t>(picture_.x * picture_.y); encoded_ < all) {
            made_.runs.push_back(all - encoded_);
        }
        made_.box = made_.pixels == 0 ? PixelBox() : PixelBox{low_.x, low_.y, high_.x - low_.x, high_.y - low_.y};
        return std::move(made_);
    }

private:
    glm::ivec2 picture_;
    glm::ivec2 low_{INT32_MAX};
    glm::ivec2 high_{INT32_MIN};
    uint32_t encoded_ = 0;
    Silhouette made_;
};

/// Calls `visit(id, x, first_y, end_y)` for each run of one id other than 0, down each column in turn.
template <class Visit>
void for_each_run(std::span<const uint32_t> ids, Size size, const Visit& visit) {
    for (uint32_t x = 0; x < size.width; ++x) {
        for (uint32_t y = 0; y < size.height;) {
            const uint32_t first = y;
            const uint32_t id = ids[size_t{y} * size.width + x];
            while (y < size.height && ids[size_t{y} * size.width + x] == id) {
                ++y;
            }
            if (id != 0) {
                visit(id, static_cast<int>(x), static_cast<int>(first), static_cast<int>(y));
            }
        }
    }
}

/// The pixels that a box may cover, as far as silhouettes are followed. Empty if none of them is in the picture.
std::optional<render::Tile> window_for(const Bounds& bounds, const Camera& camera, Size size, float point_size) {
    const glm::dvec2 picture(size.width, size.height);
    const DMat4 screen_from_world = render::Viewpoint::of(camera, size).screen_from_world();
    Bounds seen;
    int behind = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const DVec3 point = glm::mix(bounds.min, bounds.max, glm::bvec3(corner & 1, corner & 2, corner & 4));
        const glm::dvec4 screen = screen_from_world * glm::dvec4(point - camera.position, 1.0);
        behind += screen.w > 0 ? 0 : 1;
        seen.add(DVec3(glm::dvec2(screen) / screen.w + 0.5 * picture, 0.0));
    }
    if (camera.lens.is_distorted()) {
        return behind == 8 ? std::nullopt : std::optional(render::Tile{.size = picture});
    }
    const glm::dvec2 reach = glm::clamp(0.5 * (double{render::max_picture_side} - picture) - 2.0 * window_alignment,
                                        glm::dvec2(0.0), picture);
    const double margin = 0.5 * point_size + 1;
    const glm::dvec2 low = behind > 0 ? -reach : glm::max(glm::dvec2(seen.min) - margin, -reach);
    const glm::dvec2 high = behind > 0 ? picture + reach : glm::min(glm::dvec2(seen.max) + margin, picture + reach);
    if (behind == 8 || low.x >= picture.x || low.y >= picture.y || high.x <= 0 || high.y <= 0) {
        return {};
    }
    const glm::ivec2 origin = glm::ivec2(glm::floor(low / double{window_alignment})) * window_alignment;
    return render::Tile{origin, glm::ivec2(glm::ceil(high)) - origin};
}

/// Rounds a side up to one of a few lengths, so that many windows share a call.
uint32_t rounded_side(int side) {
    const auto length = static_cast<uint32_t>(side);
    return std::min(align_up(length, std::max(std::bit_floor(length) / 2, 32U)), render::max_picture_side);
}

/// The camera whose picture is this window of the given one's.
Camera cropped(Camera camera, Size size, const glm::ivec2& origin, Size window) {
    Intrinsics intrinsics = camera.lens.intrinsics(size);
    if (camera.lens.orthographic) {
        const glm::dvec2 moved =
            glm::dvec2(origin) + 0.5 * (glm::dvec2(window.width, window.height) - glm::dvec2(size.width, size.height));
        camera.position += camera.to_world({moved.x / intrinsics.fx, -moved.y / intrinsics.fy, 0.0});
        camera.lens.ymag = static_cast<float>(0.5 * window.height / intrinsics.fy);
        return camera;
    }
    intrinsics.cx -= origin.x;
    intrinsics.cy -= origin.y;
    intrinsics.size = window;
    const Lens lens = Lens::from_intrinsics(intrinsics);
    camera.lens.yfov = lens.yfov;
    camera.lens.shift = lens.shift;
    return camera;
}

class Labeller {
public:
    Labeller(Renderer::Impl& renderer, const Scene& scene, std::span<const Camera> cameras, Size size, const Look& look,
             const ViewPoses& poses)
        : renderer_(renderer), scene_(scene), size_(size), look_(look), poser_(scene, poses, cameras.size()) {
        look_.exposure = 1.0F;
        std::vector<SceneObject> objects;
        for (const Camera& camera : cameras) {
            poser_.pose(views_.size());
            objects = poser_.is_still() && !views_.empty() ? std::move(objects) : scene.objects();
            add_view(camera, objects);
        }
    }

    std::vector<LabelledView> run() && {
        std::vector<Window> pictures;
        pictures.reserve(views_.size());
        for (size_t view = 0; view < views_.size(); ++view) {
            pictures.push_back({.view = view});
        }
        draw(pictures, size_, 0, [&](const Window& picture, auto ids) { find_visible(views_[picture.view], ids); });
        for (const auto& [key, windows] : windows_) {
            const auto [object, width, height] = key;
            const Size size{width, height};
            draw(windows, size, object, [&](const Window& window, auto ids) { find_whole(window, size, ids); });
        }
        for (LabelledView& view : views_) {
            std::erase_if(view.objects, [](const ObjectLabel& label) { return label.whole.runs.size() < 2; });
        }
        return std::move(views_);
    }

private:
    struct Window {
        size_t view = 0;
        size_t label = 0;  ///< In the view's objects.
        glm::ivec2 origin{0};
    };

    void add_view(const Camera& camera, std::span<const SceneObject> objects) {
        LabelledView& view = views_.emplace_back(LabelledView{camera, size_});
        for (const SceneObject& object : objects) {
            const std::optional<render::Tile> window =
                object.bounds.empty() ? std::nullopt : window_for(object.bounds, camera, size_, look_.point_size);
            if (!window) {
                continue;
            }
            const Size rounded =
                camera.lens.is_distorted() ? size_ : Size{rounded_side(window->size.x), rounded_side(window->size.y)};
            windows_[{object.id, rounded.width, rounded.height}].push_back(
                {views_.size() - 1, view.objects.size(), window->origin});
            view.objects.push_back(
                {.object = object.id,
                 .name = object.node ? scene_.name(object.node) : "",
                 .pose = camera.extrinsics() * (object.node ? scene_.world_matrix(object.node) : DMat4(1.0))});
        }
    }

    /// Calls `use(window, ids)` for each, on all cores.
    template <class Use>
    void draw(std::span<const Window> all, Size size, uint32_t only_object, const Use& use) {
        const size_t most = std::max<size_t>(most_id_pixels / size.pixels(), 1);
        for (size_t first = 0; first < all.size(); first += most) {
            const std::span<const Window> windows = all.subspan(first, std::min(most, all.size() - first));
            std::vector<Camera> cameras;
            for (const Window& window : windows) {
                const Camera& whole = views_[window.view].camera;
                cameras.push_back(size == size_ && window.origin == glm::ivec2(0)
                                      ? whole
                                      : cropped(whole, size_, window.origin, size));
            }
            ids_.resize(std::max(ids_.size(), windows.size() * size.pixels()));
            render::ViewJob job{
                scene_, cameras,    size, look_, {.object = std::span(ids_).first(windows.size() * size.pixels())},
                {},     only_object};
            if (!poser_.is_still()) {
                job.pose = [&](size_t i) { poser_.pose(windows[i].view); };
            }
            render::wait_for(renderer_, render::start_job(renderer_, job));
            parallel_for_each(windows.size(), 1, [&](size_t i) { use(windows[i], slice(job.arrays, size, i).object); });
        }
    }

    void find_visible(LabelledView& view, std::span<const uint32_t> ids) const {
        std::vector<SilhouetteBuilder> builders(view.objects.size(), SilhouetteBuilder(size_));
        for_each_run(ids, size_, [&](uint32_t id, int x, int first_y, int end_y) {
            const auto label = std::ranges::lower_bound(view.objects, id, {}, &ObjectLabel::object);
            if (label != view.objects.end() && label->object == id) {
                builders[label - view.objects.begin()].add(x, first_y, end_y);
            }
        });
        for (size_t i = 0; i < builders.size(); ++i) {
            view.objects[i].visible = std::move(builders[i]).finish();
        }
    }

    // Rounding may move an edge of the window's picture across a pixel's centre, so what is visible is added.
    void find_whole(const Window& window, Size size, std::span<uint32_t> ids) {
        ObjectLabel& label = views_[window.view].objects[window.label];
        const std::vector<uint32_t>& runs = label.visible.runs;
        for (uint32_t run = 0, index = 0; run < runs.size(); index += runs[run++]) {
            for (uint32_t inside = index; run % 2 == 1 && inside < index + runs[run]; ++inside) {
                const glm::uvec2 pixel(glm::ivec2(inside / size_.height, inside % size_.height) - window.origin);
                if (pixel.x < size.width && pixel.y < size.height) {
                    ids[size_t{pixel.y} * size.width + pixel.x] = label.object;
                }
            }
        }
        const glm::ivec2 picture(size_.width, size_.height);
        SilhouetteBuilder whole(size_);
        for_each_run(ids, size, [&](uint32_t /*id*/, int column, int first_y, int end_y) {
            const int x = window.origin.x + column;
            const int first = std::max(window.origin.y + first_y, -picture.y);
            const int end = std::min(window.origin.y + end_y, 2 * picture.y);
            if (x >= -picture.x && x < 2 * picture.x && first < end) {
                whole.add(x, first, end);
            }
        });
        label.whole = std::move(whole).finish();
    }

    Renderer::Impl& renderer_;
    const Scene& scene_;
    Size size_;
    Look look_;
    render::ViewPoser poser_;
    std::vector<LabelledView> views_;
    std::map<std::array<uint32_t, 3>, std::vector<Window>> windows_;  ///< By their object, width and height.
    std::vector<uint32_t> ids_;
};

}  // namespace

std::vector<LabelledView> Renderer::label_views(const Scene& scene, std::span<const Camera> cameras, Size size,
                                                const Look& look, const ViewPoses& poses) {
    render::check_frame(size, look, {}, impl_->context);
    if (options().binding != Binding::Gpu) {
        fail(ErrorCode::InvalidArgument, "labels need the gpu binding mode");
    }
    return Labeller(*impl_, scene, cameras, size, look, poses).run();
}

}  // namespace bindery
