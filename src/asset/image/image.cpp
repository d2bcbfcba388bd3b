#include <bindery/error.h>
#include <bindery/image.h>

#include "asset/image/decoder.h"
#include "asset/image/image_source.h"

namespace bindery {

Image Image::load(const std::filesystem::path& path) {
    return asset::ImageSource(read_bytes(path), {}, path.string()).decode();
}

HdrImage HdrImage::load(const std::filesystem::path& path) {
    const Bytes bytes = read_bytes(path);
    const asset::ByteSpan file = asset::as_octets(bytes.span);
    try {
        return asset::find_hdr_decoder(file).decode(file);
    } catch (const Error& error) {
        throw error.in_file(path.string());
    }
}

}  // namespace bindery
