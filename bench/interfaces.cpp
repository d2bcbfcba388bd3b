// The C++ side of interfaces.py. Usage: interface_benchmark MODEL SIDE PICTURES OUT.png

#include <bindery/bindery.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

namespace {

double milliseconds(const auto& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void measure(const char* model, uint32_t side, size_t pictures, const char* out) {
    using namespace bindery;
    const Device device = Device::create();
    std::optional<Renderer> renderer;
    Scene scene;
    Image picture;
    const auto draw = [&] { picture = renderer->render(scene, Camera::framing(scene.bounds(), 1.0F), {side, side}); };
    const double first = milliseconds([&] {
        renderer.emplace(device);
        scene = Scene(load(model));
        draw();
    });
    std::vector<double> later(std::max<size_t>(pictures, 1));
    std::ranges::generate(later, [&] { return milliseconds(draw); });
    std::ranges::sort(later);
    picture.save(out);
    std::printf("{\"loadMs\": %.3f, \"pictureMs\": %.3f}\n", first, later[later.size() / 2]);
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 5) {
        std::fputs("Usage: interface_benchmark MODEL SIDE PICTURES OUT.png\n", stderr);
        return 2;
    }
    try {
        measure(argv[1], std::stoul(argv[2]), std::stoul(argv[3]), argv[4]);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
