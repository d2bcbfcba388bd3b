#include "canvas.h"

#include <fstream>

namespace example {

void Canvas::save(const std::string& path) const {
    Readback readback(device);
    Encoder encoder(device);
    encoder.read(TextureRegion{texture}, readback);
    encoder.submit();
    const auto* texels = reinterpret_cast<const char*>(readback.wait().data());
    std::ofstream file(path, std::ios::binary);
    file << "P6 " << size << ' ' << size << " 255\n";
    for (size_t i = 0; i < size_t{size} * size; ++i) {
        file.write(texels + i / size * readback.row_pitch() + i % size * 4, 3);
    }
    if (!file.flush()) {
        throw bindery::Error(bindery::ErrorCode::Io, "cannot write " + path);
    }
}

int run(int argc, char** argv, void (*draw)(const Canvas&)) {
    const bool core = argc == 2 && std::string_view(argv[1]) == "--core";
    if (argc > 1 && !core) {
        std::fprintf(stderr, "Usage: %s [--core]\n", argv[0]);
        return 2;
    }
    try {
        draw({Device::create({.limits = core ? LimitSet::Core : LimitSet::Best})});
        return 0;
    } catch (const bindery::Error& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}

}  // namespace example
