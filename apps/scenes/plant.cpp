#include "scenes/plant.h"

#include <glm/gtc/quaternion.hpp>
#include <random>

#include "scenes/shapes.h"

namespace bindery::scenes {
namespace {

constexpr int units_a_side = 20;
constexpr int parts_a_unit = 250;
// In metres.
constexpr double unit_pitch = 15;
constexpr double frame_side = 10;
constexpr double storey_height = 4;

/// Meshes that are a unit wide. The box and the pipes rise from the origin by a unit.
struct Catalogue {
    explicit Catalogue(Scene& scene) {
        const auto paint = [&](const char* name, Vec3 color, float metallic) {
            return scene.add_material(
                {.name = name, .base_color = {color, 1.0F}, .metallic = metallic, .roughness = 0.45F});
        };
        const auto box = [&](MaterialId material) {
            const float corner = std::sqrt(0.5F);
            MeshPart part = lathe({{0, 1}, {corner, 1}, {corner, 0}, {0, 0}}, 4, material, {pi / 4, 9 * pi / 4});
            part.normals.clear();
            return scene.add_mesh({std::move(part)});
        };
        steel = box(paint("Steel", {0.2F, 0.25F, 0.32F}, 0));
        concrete = box(paint("Concrete", {0.5F, 0.48F, 0.44F}, 0));
        vessel = scene.add_mesh({lathe({{0, 1}, {0.3F, 0.985F}, {0.47F, 0.95F}, {0.5F, 0.9F}, {0.5F, 0}}, 24,
                                       paint("Vessel", Vec3(0.8F), 0.3F))});
        for (const auto& [name, color] : {std::pair("Steam", Vec3(0.75F)),
                                          {"Water", {0.05F, 0.35F, 0.12F}},
                                          {"Air", {0.05F, 0.25F, 0.7F}},
                                          {"Gas", {0.85F, 0.55F, 0.03F}},
                                          {"Fire main", {0.7F, 0.06F, 0.04F}}}) {
            const MaterialId material = paint(name, color, 0);
            services.push_back({name, scene.add_mesh({lathe({{0.5F, 1}, {0.5F, 0}}, 8, material)}),
                                scene.add_mesh({lathe(sphere_profile(4), 8, material)})});
        }
    }

    struct Service {
        std::string name;
        MeshId pipe;
        MeshId joint;  ///< A ball of radius 1.
    };

    MeshId steel;
    MeshId concrete;
    MeshId vessel;
    std::vector<Service> services;
};

/// A steel frame around a vessel, and as much pipework as its number of parts allows.
class Unit {
public:
    Unit(Scene& scene, const Catalogue& catalogue, int number) : scene_(scene), catalogue_(catalogue), random_(number) {
        const glm::ivec2 cell = glm::ivec2(number % units_a_side, number / units_a_side) - units_a_side / 2;
        node_ = scene.add_node({.name = "Unit " + std::to_string(number + 1),
                                .transform = {.translation = unit_pitch * DVec3(cell.x, 0, cell.y)}});
        storeys_ = 2 + pick(3) + (pick(8) == 0 ? 4 : 0);
        add("Slab", catalogue.concrete, {0, -0.4, 0}, {0, 0, 0}, unit_pitch - 0.1);
        add("Vessel", catalogue.vessel, {0, 0, 0}, {0, (storeys_ + pick(3)) * storey_height, 0}, 2.5 + pick(4));
        add_frame();
        while (parts_ < parts_a_unit) {
            add_pipe_run();
        }
    }

private:
    /// The standard's distributions differ between libraries.
    int pick(int count) { return static_cast<int>(random_() % count); }

    void add(const std::string& kind, MeshId mesh, const Transform& transform) {
        if (parts_ < parts_a_unit) {
            scene_.add_node({kind + " " + std::to_string(++parts_), node_, transform, mesh});
        }
    }

    void add(const std::string& kind, MeshId mesh, const DVec3& from, const DVec3& to, double width) {
        const Quat turn(Vec3(0, 1, 0), Vec3(glm::normalize(to - from)));
        add(kind, mesh, {from, turn, Vec3(width, glm::distance(from, to), width)});
    }

    void add_frame() {
        DVec3 corner(frame_side / 2, 0, frame_side / 2);
        for (int side = 0; side < 4; ++side) {
            const DVec3 next(corner.z, 0, -corner.x);
            add("Column", catalogue_.steel, corner, corner + DVec3(0, storeys_ * storey_height + 0.2, 0), 0.4);
            for (int storey = 1; storey <= storeys_; ++storey) {
                const DVec3 level(0, storey * storey_height, 0);
                add("Beam", catalogue_.steel, corner + level, next + level, 0.3);
            }
            corner = next;
        }
    }

    void add_pipe_run() {
        const Catalogue::Service& service = catalogue_.services[random_() % catalogue_.services.size()];
        const double width = 0.1 + 0.06 * pick(4);
        const auto coordinate = [&](int axis) {
            return axis == 1 ? 0.5 + 0.037 * storey_height * pick(27 * storeys_) : 0.13 * (pick(100) - 50);
        };
        DVec3 at{coordinate(0), 0, coordinate(2)};
        for (int straight = 0, axis = 1; straight < 7; ++straight, axis = (axis + 1 + pick(2)) % 3) {
            DVec3 next = at;
            next[axis] = coordinate(axis) + 0.001 * (straight + 1);
            add(service.name + " pipe", service.pipe, at, next, width);
            add(service.name + " joint", service.joint,
                {.translation = next, .scale = Vec3(0.7F * static_cast<float>(width))});
            at = next;
        }
    }

    Scene& scene_;
    const Catalogue& catalogue_;
    std::mt19937 random_;
    NodeId node_;
    int storeys_ = 0;
    int parts_ = 0;
};

}  // namespace

Scene plant() {
    Scene scene;
    const Catalogue catalogue(scene);
    for (int number = 0; number < units_a_side * units_a_side; ++number) {
        const Unit unit(scene, catalogue, number);
    }
    return scene;
}

Camera plant_camera() {
    return Camera::look_at({150, 52, 178}, {70, 0, 70});
}

Look plant_look() {
    return {.environment = Environment::sky(), .background = Background::Sky, .exposure = 1.0F};
}

}  // namespace bindery::scenes
