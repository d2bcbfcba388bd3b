// The modules' entry point, and the commands that the viewer and Graffiti share.

#include <bindery/decal.h>
#include <bindery/raster_timing.h>

#include <new>

#include "asset/image/image_source.h"
#include "asset/web/prefetch.h"
#include "common/marks.h"
#include "common/text.h"
#include "graffiti/graffiti.h"
#include "program.h"
#include "screen.h"

namespace bindery::web {
namespace {

using app::Choice;
using app::Input;
using app::Key;

constexpr double bytes_in_megabyte = 1024 * 1024;

constexpr auto goals = std::to_array<Choice<Screen::Goal>>({{"picks", Screen::Goal::Picks},
                                                            {"picture", Screen::Goal::Picture},
                                                            {"motion", Screen::Goal::Motion},
                                                            {"capture", Screen::Goal::Capture}});
constexpr auto rasterisers = std::to_array<Choice<Raster>>(
    {{"compute", Raster::Compute}, {"mixed", Raster::Mixed}, {"hardware", Raster::Hardware}});
constexpr auto input_types = std::to_array<Choice<Input::Type>>({{"move", Input::Type::Move},
                                                                 {"press", Input::Type::Press},
                                                                 {"release", Input::Type::Release},
                                                                 {"wheel", Input::Type::Wheel},
                                                                 {"leave", Input::Type::Leave},
                                                                 {"keydown", Input::Type::KeyDown},
                                                                 {"keyup", Input::Type::KeyUp},
                                                                 {"blur", Input::Type::Blur}});
constexpr auto buttons = std::to_array<Choice<app::Button>>(
    {{"left", app::Button::Left}, {"middle", app::Button::Middle}, {"right", app::Button::Right}});
/// By KeyboardEvent.code.
constexpr auto keys = std::to_array<Choice<Key>>({{"KeyW", Key::W},
                                                  {"KeyA", Key::A},
                                                  {"KeyS", Key::S},
                                                  {"KeyD", Key::D},
                                                  {"KeyQ", Key::Q},
                                                  {"KeyE", Key::E},
                                                  {"ArrowUp", Key::Up},
                                                  {"ArrowDown", Key::Down},
                                                  {"ArrowLeft", Key::Left},
                                                  {"ArrowRight", Key::Right},
                                                  {"Space", Key::Space},
                                                  {"Escape", Key::Escape},
                                                  {"Home", Key::Home},
                                                  {"ShiftLeft", Key::Shift},
                                                  {"ShiftRight", Key::Shift}});

Input input_of(const Arguments& in) {
    Input input{.type = in.choice("type", input_types)};
    input.position = in.has("position") ? Vec2(in.vector<2>("position")) : input.position;
    input.motion = in.has("motion") ? Vec2(in.vector<2>("motion")) : input.motion;
    input.button = in.has("button") ? in.choice("button", buttons) : input.button;
    input.wheel = in.has("wheel") ? static_cast<float>(in.number("wheel")) : 0.0F;
    input.control = in.has("control") && in.flag("control");
    input.shift = in.has("shift") && in.flag("shift");
    input.repeat = in.has("repeat") && in.flag("repeat");
    if (in.has("code")) {
        const auto key = std::ranges::find(keys, in.text("code"), &Choice<Key>::word);
        input.key = key == keys.end() ? Key::Other : key->value;
    }
    if (const std::string symbol = in.has("symbol") ? in.text("symbol") : ""; symbol.size() == 1) {
        input.symbol = symbol[0];
    }
    return input;
}

RendererOptions changed(const RendererOptions& options, const Arguments& in) {
    Request request{.renderer = options};
    request.renderer.raster = in.has("binding") ? Raster::Auto : options.raster;
    return in.settings({SettingGroup::Device}).applied_to(request).renderer;
}

/// Asks JavaScript for all that opening the file will need. See asset::prefetch.
void prefetch_file(const std::filesystem::path& file) {
    const std::string extension = app::extension_of(file);
    if (extension == ".json" && Settings::is_settings_file(file)) {
        return;
    }
    if (extension == ".json") {
        const std::string model = DecalFile::load(file, files_folder).model;
        if (!model.empty() && !is_builtin(model)) {
            asset::prefetch((file.parent_path() / model).lexically_normal(), files_folder);
        }
    } else if (std::ranges::count(app::image_extensions, extension) > 0) {
        const asset::ImageSource picture(read_bytes(file), {}, {});
    } else if (extension != ".hdr" && extension != ".exr") {
        asset::prefetch(file, files_folder);
    }
}

class Host {
public:
    explicit Host(Program program) : program_(std::move(program)), controller_(*program_.controller) {
        commands_ = {
            {"requestDevice", [this](const Arguments& in, JsonWriter&) { request_device(in); }},
            {"takeDevice", [this](const Arguments& in, JsonWriter& out) { out.set("done", take_device(in)); }},
            {"setRenderer", [this](const Arguments& in, JsonWriter&) { set_renderer(in); }},
            {"timeRasterisers", [this](const Arguments&, JsonWriter& out) { time_rasterisers(out); }},
            {"resize", [this](const Arguments& in, JsonWriter&) { resize(in); }},
            {"advance", [this](const Arguments& in, JsonWriter&) { controller_.advance(in.number("now")); }},
            {"input", [this](const Arguments& in, JsonWriter&) { controller_.handle(input_of(in)); }},
            {"prefetch", [](const Arguments& in, JsonWriter&) { prefetch_file(in.text("path")); }},
            {"open", [this](const Arguments& in, JsonWriter&) { controller_.open(in.text("path")); }},
            {"work", [this](const Arguments& in, JsonWriter& out) { out.set("done", work(in)); }},
            {"captured", [this](const Arguments& in, JsonWriter& out) { describe_capture(in, out); }},
            {"release", [this](const Arguments&, JsonWriter&) { screen().viewport().release(); }},
            {"notify", [this](const Arguments& in, JsonWriter&) { notify(in); }},
            {"dismissErrors", [this](const Arguments&, JsonWriter&) { controller_.notices().dismiss_errors(); }},
            {"state", [this](const Arguments& in, JsonWriter& out) { describe(in, out); }},
        };
        commands_.merge(program_.commands);
    }

    void run(std::string_view name, const Arguments& in, JsonWriter& out) { commands_.at(name)(in, out); }

private:
    void request_device(const Arguments& in) {
        timer_.reset();
        screen_.reset();
        const gpu::LimitSet limits = in.settings({SettingGroup::Device}).applied_to({}).device.limits;
        Device::request({.limits = limits}, [this](std::optional<Device> device, const std::optional<Error>& error) {
            new_device_ = std::move(device);
            refusal_ = error;
        });
    }

    /// Returns false until the request has been answered.
    bool take_device(const Arguments& in) {
        if (const std::optional<Error> refusal = std::exchange(refusal_, {})) {
            throw Error(*refusal);
        }
        if (const std::optional<Device> device = std::exchange(new_device_, {})) {
            asked_ = asked_ ? *asked_ : changed({}, in);
            fastest_ = in.has("fastest") ? in.choice("fastest", rasterisers) : Raster::Auto;
            screen_.emplace(*device, with_fastest(*asked_, *device), controller_);
        }
        return screen_.has_value();
    }

    RendererOptions with_fastest(RendererOptions options, const Device& device) const {
        const bool has_choice = options.binding == Binding::Gpu &&
                                (options.table != TableBackend::Native || device.capabilities().per_pixel_indices);
        options.raster = options.raster == Raster::Auto && has_choice ? fastest_ : options.raster;
        return options;
    }

    void time_rasterisers(JsonWriter& out) {
        if (!timer_) {
            timer_.emplace(screen().viewport().device());
        }
        const std::optional<RasterTimings> timings = timer_->poll();
        out.set("done", timings.has_value());
        if (timings) {
            out.set("raster", Setting::find("raster").word(timings->fastest()));
            timer_.reset();
        }
    }

    Screen& screen() {
        if (!screen_) {
            throw Error(ErrorCode::DeviceLost, "there is no device");
        }
        return *screen_;
    }

    bool work(const Arguments& in) { return screen().work(in.choice("goal", goals)); }

    void set_renderer(const Arguments& in) {
        const RendererOptions options = changed(asked_.value_or(RendererOptions()), in);
        screen().viewport().set_options(with_fastest(options, screen().viewport().device()));
        asked_ = options;
    }

    void resize(const Arguments& in) {
        const glm::dvec2 wanted = glm::max(in.vector<2>("size"), 1.0);
        controller_.resize({static_cast<uint32_t>(wanted.x), static_cast<uint32_t>(wanted.y)});
    }

    void notify(const Arguments& in) {
        in.flag("isError") ? controller_.notices().error(in.text("text")) : controller_.notices().info(in.text("text"));
    }

    void describe_capture(const Arguments& in, JsonWriter& out) {
        if (in.flag("marks")) {
            app::draw_marks(screen().captured(), controller_.overlay_lines());
        }
        describe_pixels(screen().captured(), out);
    }

    void describe(const Arguments& in, JsonWriter& out) {
        out.set("title", controller_.title());
        out.set("scene", reinterpret_cast<uintptr_t>(controller_.view().scene));
        out.set("nextChange", controller_.next_change());
        out.set("capturesPointer", controller_.captures_pointer());
        out.set_each("notices", controller_.notices().all(), [&](const app::Notices::Notice& notice) {
            out.set("text", notice.text);
            out.set("isError", notice.is_error);
            out.set("isWarning", notice.is_warning);
        });
        out.set_each("marks", controller_.overlay_lines(), [&](const app::Segment& line) {
            out.set("from", line.from);
            out.set("to", line.to);
            out.set("faint", line.faint);
            out.set("label", line.label);
        });
        if (screen_) {
            out.set("untilRefinement", screen_->viewport().until_refinement(controller_.view()));
            write_warnings(out, screen_->viewport().warnings());
            out.set("renderer", [&] { describe_renderer(screen_->viewport(), out); });
            out.set("frame", [&] { describe_frame(screen_->viewport(), out); });
        }
        run("describe", in, out);
    }

    static void describe_renderer(const app::Viewport& viewport, JsonWriter& out) {
        const RendererOptions& options = viewport.options();
        const gpu::Capabilities& can = viewport.device().capabilities();
        out.set("adapter", viewport.device().adapter().name);
        for (const char* name : {"binding", "table", "raster", "msaa"}) {
            out.set(Setting::find(name).property(), Setting::find(name).get({.renderer = options}));
        }
        out.set("textureBudget", static_cast<double>(options.texture_budget.value_or(0)) / bytes_in_megabyte);
        out.set("hasResourceTable", can.native_table);
        out.set("perPixelIndices", can.per_pixel_indices);
    }

    static void describe_frame(const app::Viewport& viewport, JsonWriter& out) {
        const app::Viewport::Frame frame =
            viewport.frames().empty() ? app::Viewport::Frame() : viewport.frames().back();
        out.set("count", viewport.frame_count());
        out.set("wallMs", frame.wall_milliseconds);
        out.set("draws", frame.stats.draws);
        out.set("bindGroupsCreated", frame.stats.bind_groups_created);
        out.set("bindGroupSets", frame.stats.bind_group_sets);
        out.set("uploadBytes", frame.stats.upload_bytes);
        out.set("textureBytes", frame.stats.texture_bytes);
        out.set("reducedImages", frame.stats.reduced_images);
        out.set("droppedLevels", frame.stats.dropped_levels);
        out.set("exposure", viewport.exposure());
        out.set("focus", viewport.focus());
        out.set("samples", viewport.samples_traced());
    }

    Program program_;
    app::Controller& controller_;
    Commands commands_;
    std::optional<RendererOptions> asked_;  ///< With `Auto` left open, as another device may choose otherwise.
    std::optional<Device> new_device_;
    std::optional<Error> refusal_;
    std::optional<Screen> screen_;
    Raster fastest_ = Raster::Auto;  ///< As an earlier visit found it.
    std::optional<RasterTimer> timer_;
};

std::string answer_with(const Error& error) {
    JsonWriter out;
    out.set("error", [&] {
        out.set("code", error_name(error.code()));
        out.set("message", error.what());
    });
    return out.finish();
}

std::optional<Host> the_host;

}  // namespace

void host(Program program) {
    the_host.emplace(std::move(program));
}

}  // namespace bindery::web

/// The answer lasts until the next call.
extern "C" const char* bindery_command(const char* name, const char* arguments) {
    using namespace bindery;
    using namespace bindery::web;
    static std::string answer;
    try {
        JsonWriter out;
        the_host.value().run(name, Arguments(parse_arguments(arguments)), out);
        answer = out.finish();
    } catch (const Error& error) {
        answer = answer_with(error);
    } catch (const std::bad_alloc&) {
        answer = answer_with({ErrorCode::OutOfMemory, "there is not enough memory; a page has 2 GB"});
    } catch (const std::exception& failure) {
        answer = answer_with({ErrorCode::InvalidArgument, failure.what()});
    }
    return answer.c_str();
}
