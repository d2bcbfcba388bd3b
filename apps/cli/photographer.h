#pragma once

#include "shot.h"

namespace bindery::cli {

/// One view, read back. It needs neither the scene nor the device.
struct Photo {
    Size size;
    Image image;                  ///< Empty if it is linear.
    std::vector<float> radiance;  ///< Empty unless it is.
    Aovs aovs;

    /// Writes the further outputs beside `path`, and last the picture. Returns the files, the picture first.
    std::vector<std::filesystem::path> save(const std::filesystem::path& path, const SaveOptions& options) const;
};

/// Draws views with all the outputs that the options ask for.
class Photographer {
public:
    Photographer(const Device& device, const Options& options);
    Photographer(Photographer&&) = default;

    /// One for another thread, with the same pipelines.
    Photographer sibling() const;

    Photo take(const Shot& shot, const Camera& camera);

private:
    Photographer(const Photographer& other);

    void draw(Renderer& renderer, const Shot& shot, const Camera& camera, const Output& output) const;

    Device device_;
    bool is_linear_;
    bool naps_;
    AovSet aovs_;
    Renderer renderer_;
    std::optional<Renderer> surveyor_;  ///< For the outputs that the chosen binding mode cannot give.
    std::string reduced_model_;         ///< The latest whose reduced images the user has been told of.
};

/// Writes the name of each node under the id that it has in an id picture.
void save_node_names(const Scene& scene, const std::filesystem::path& path);

}  // namespace bindery::cli
