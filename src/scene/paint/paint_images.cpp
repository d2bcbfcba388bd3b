#include "scene/paint/paint_images.h"

#include "asset/files/archive.h"
#include "asset/json/json.h"
#include "scene/paint/splash.h"

namespace bindery::scene {
namespace {

constexpr std::string_view emoji_prefix = "emoji:";
constexpr std::string_view splash_prefix = "splat:";

uint32_t splash_shape(std::string_view name) {
    const std::string_view digits = name.substr(splash_prefix.size());
    if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
        fail(ErrorCode::InvalidArgument, "found {}, expected \"splat:\" and a whole number", asset::quote(name));
    }
    uint32_t shape = 0;
    for (const char digit : digits) {
        shape = (shape * 10 + (digit - '0')) % splash_shapes;
    }
    return shape;
}

std::shared_ptr<const PaintImage> to_paint(const asset::ImageSource& source) {
    const auto decode = [source](std::span<uint8_t> rgba) { source.decode(rgba); };
    return std::make_shared<PaintImage>(PaintImage{source.width(), source.height(), decode});
}

}  // namespace

bool is_generated_image(std::string_view name) {
    return name.starts_with(emoji_prefix) || name.starts_with(splash_prefix);
}

void PaintImages::define(const std::string& name, Image image) {
    if (name.empty() || is_generated_image(name)) {
        fail(ErrorCode::InvalidArgument, "found {}, expected a name that starts with neither \"{}\" nor \"{}\"",
             asset::quote(name), emoji_prefix, splash_prefix);
    }
    const std::shared_ptr<const PaintImage> paint = to_paint(asset::ImageSource(std::move(image)));
    defined_[name] = paint;
    if (const auto used = index_of_.find(name); used != index_of_.end()) {
        images_.edit(used->second) = paint;
    }
}

uint32_t PaintImages::acquire(const std::string& name) {
    if (name.starts_with(splash_prefix)) {
        return share(std::string(splash_prefix) + std::to_string(splash_shape(name)));
    }
    return name.empty() ? none : share(name);
}

uint32_t PaintImages::share(const std::string& name) {
    if (const auto used = index_of_.find(name); used != index_of_.end()) {
        ++uses_[used->second].users;
        return used->second;
    }
    std::shared_ptr<const PaintImage> image = make(name);
    if (free_.empty()) {
        free_.push_back(uses_.size());
        uses_.emplace_back();
        images_.push_back(nullptr);
    }
    const uint32_t index = free_.back();
    free_.pop_back();
    images_.edit(index) = std::move(image);
    uses_[index] = {name, 1};
    index_of_[name] = index;
    return index;
}

void PaintImages::release(uint32_t index) {
    if (index != none && --uses_[index].users == 0) {
        index_of_.erase(uses_[index].name);
        images_.edit(index) = nullptr;
        free_.push_back(index);
    }
}

std::shared_ptr<const PaintImage> PaintImages::make(const std::string& name) {
    if (name.starts_with(emoji_prefix)) {
        emoji::Font& font = font_ ? *font_ : font_.emplace();
        const emoji::Glyph glyph = font.find(std::string_view(name).substr(emoji_prefix.size()));
        return std::make_shared<PaintImage>(PaintImage{glyph.side, glyph.side, glyph.draw});
    }
    if (name.starts_with(splash_prefix)) {
        const auto draw = [shape = splash_shape(name)](std::span<uint8_t> rgba) { draw_splash(shape, rgba); };
        return std::make_shared<PaintImage>(PaintImage{splash_side, splash_side, draw});
    }
    const auto defined = defined_.find(name);
    return defined != defined_.end() ? defined->second : to_paint({asset::read_file_or_entry(name), {}, name});
}

}  // namespace bindery::scene
