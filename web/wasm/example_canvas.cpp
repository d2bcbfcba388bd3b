// The examples' Canvas in a page.

#include "base/web/browser.h"
#include "canvas.h"

namespace example {

void Canvas::save(const std::string& path) const {
    const Texture shown(bindery_canvas_texture(device.raw(), path.c_str(), size, size));
    Encoder encoder(device);
    encoder.copy(TextureRegion{texture}, TextureRegion{shown});
    encoder.submit();
}

int run(int argc, char** /*argv*/, void (*draw)(const Canvas&)) {
    const auto on_device = [draw](std::optional<Device> device, const std::optional<bindery::Error>& refusal) {
        try {
            if (!device) {
                throw bindery::Error(refusal.value());
            }
            // A canvas goes blank with its device.
            static const Canvas canvas{*device, static_cast<WGPUTextureFormat>(bindery_canvas_format())};
            std::printf("table: %s\n", device->capabilities().native_table ? "native" : "arrays");
            draw(canvas);
            std::puts("done");
        } catch (const bindery::Error& error) {
            std::fprintf(stderr, "%s\n", error.what());
        }
    };
    Device::request({.limits = argc > 1 ? LimitSet::Core : LimitSet::Best}, on_device);
    return 0;
}

}  // namespace example
