#include "camera_file.h"

#include "posix.h"

namespace bindery::batch {

std::string read_camera_text(const std::filesystem::path& path) {
    std::string text = without_byte_order_mark(read_all(path));
    if (text.find('\0') != std::string::npos) {
        throw Error(ErrorCode::Malformed, "found a zero byte, as UTF-16 has; expected text in UTF-8", {},
                    path.string());
    }
    return text;
}

CameraFile CameraFile::load(const Request& request) {
    const std::filesystem::path& path = request.views.camera_file;
    CameraFile file;
    if (const std::optional<std::filesystem::path> folder = find_colmap_model(path)) {
        file = read_colmap(*folder);
    } else {
        const std::string text = read_camera_text(path);
        try {
            file.cameras = read_transforms(text, request);
        } catch (const Error& error) {
            throw error.in_file(path.string());
        }
    }
    for (SizedCamera& view : file.cameras) {
        view.size = request.output.size.value_or(view.size);
        if (request.output.aovs.flow && view.size != file.cameras.front().size) {
            throw Error(ErrorCode::InvalidArgument, "its frames differ in size; for --aov flow, expected one --size",
                        {}, path.string());
        }
    }
    return file;
}

}  // namespace bindery::batch
