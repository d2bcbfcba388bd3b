// What a page's controls do to Graffiti.

#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>
#include <ranges>

#include "graffiti/emoji_search.h"
#include "graffiti/graffiti.h"
#include "program.h"

namespace bindery::web {
namespace {

using app::Graffiti;

constexpr auto tools = std::to_array<app::Choice<app::Tool>>(
    {{"spray", app::Tool::Spray}, {"paintball", app::Tool::Paintball}, {"eraser", app::Tool::Eraser}});

void describe_graffiti(Graffiti& graffiti, const Arguments&, JsonWriter& out) {
    const app::Brush& brush = graffiti.brush();
    const app::Painting& painting = graffiti.game().painting();
    out.set("flies", graffiti.game().walker().flies);
    out.set("eye", graffiti.view().projection.camera.position);
    out.set("direction", graffiti.view().projection.camera.to_world({0, 0, -1}));
    out.set("decals", painting.size());
    out.set("work", painting.state());
    out.set("canUndo", painting.can_undo());
    out.set("canRedo", painting.can_redo());
    out.set("brush", [&] {
        out.set("tool", word_for(brush.tool, tools));
        out.set_each("stamps", brush.stamps, [&](const app::Brush::Stamp& stamp) {
            out.set("image", stamp.image);
            out.set("aspect", stamp.aspect);
        });
        out.set("chosen", brush.chosen);
        out.set("size", brush.size);
        out.set("angle", brush.angle);
        out.set("color", brush.color ? std::optional(glm::convertLinearToSRGB(*brush.color)) : std::nullopt);
    });
}

void set_brush(Graffiti& graffiti, const Arguments& in, JsonWriter&) {
    app::Brush& brush = graffiti.brush();
    if (in.has("emoji")) {
        const std::string image = std::string(app::emoji_prefix) + in.text("emoji");
        app::read_picture(image);  // throws unless it is one
        brush.choose({image});
    }
    if (in.has("stamps")) {
        std::vector<app::Brush::Stamp> stamps;
        in.for_each("stamps", [&](const Arguments& item) {
            const Arguments stamp = item.object("stamps");
            stamps.push_back(
                {stamp.text("image"), std::clamp(static_cast<float>(stamp.number("aspect")), 1e-5F, 1e5F)});
        });
        std::copy_n(stamps.begin(), std::min(stamps.size(), brush.stamps.size()), brush.stamps.begin());
    }
    if (in.has("chosen")) {
        brush.choose(brush.stamps.at(in.index("chosen")));
    }
    if (in.has("size")) {
        brush.scale(static_cast<float>(in.number("size")) / brush.size);
    }
    if (in.has("angle")) {
        brush.rotate(static_cast<float>(in.number("angle")) - brush.angle);
    }
    if (in.has("color")) {
        brush.color = glm::convertSRGBToLinear(Vec3(in.vector<3>("color")));
    } else if (in.has("anyColor")) {
        brush.color.reset();
    }
    brush.tool = in.has("tool") ? in.choice("tool", tools) : brush.tool;
}

void set_modes(Graffiti& graffiti, const Arguments& in, JsonWriter&) {
    app::Game& game = graffiti.game();
    game.walker().flies = in.has("flies") ? in.flag("flies") : game.walker().flies;
    game.mouse_looks = in.has("mouseLooks") ? in.flag("mouseLooks") : game.mouse_looks;
}

void set_viewpoint(Graffiti& graffiti, const Arguments& in, JsonWriter&) {
    const DVec3 eye = in.vector<3>("eye");
    const DVec3 direction = in.vector<3>("direction");
    if (!(glm::length(eye) < 1e20)) {
        in.refuse("eye", "a smaller one");
    }
    if (!std::isnormal(glm::length(direction))) {
        in.refuse("direction", "one of some length");
    }
    app::Walker& walker = graffiti.game().walker();
    walker.flies = in.has("flies") ? in.flag("flies") : walker.flies;
    walker.place(eye, glm::normalize(direction));
}

void find_emoji(Graffiti&, const Arguments& in, JsonWriter& out) {
    static const std::vector<Emoji> all = list_emoji();
    out.set_each("emoji", app::search_emoji(all, in.text("words")), [&](const Emoji* emoji) {
        out.set("characters", emoji->characters);
        out.set("name", emoji->name);
    });
}

/// Writes the painting as it stands. Balls in the air go on flying.
void write_painting(Graffiti& graffiti, const Arguments& in, JsonWriter& out) {
    const std::string path = in.text("path");
    const app::Game& game = graffiti.game();
    const DecalFile file{game.painting().decals(), game.stage().model_relative_to(path), game.stage().decal_extras};
    file.save(path);
    out.set("model", file.model);
    out.set("modelFiles",
            game.stage().info.files | std::views::transform([](const auto& each) { return each.string(); }));
}

template <void (app::Painting::*Edit)()>
void edit_painting(Graffiti& graffiti, const Arguments&, JsonWriter&) {
    graffiti.attempt([&] { (graffiti.game().settle().*Edit)(); });
}

Program make_graffiti() {
    const auto graffiti = std::make_shared<Graffiti>(empty_stage(), app::GraffitiOptions());
    const auto command = [graffiti](void (*run)(Graffiti&, const Arguments&, JsonWriter&)) {
        return [graffiti, run](const Arguments& in, JsonWriter& out) { run(*graffiti, in, out); };
    };
    return {
        graffiti,
        {{"describe", command(describe_graffiti)},
         {"setBrush", command(set_brush)},
         {"setModes", command(set_modes)},
         {"setViewpoint", command(set_viewpoint)},
         {"facePaint", command([](Graffiti& it, const Arguments&, JsonWriter&) { it.game().face_paint(); })},
         {"findEmoji", command(find_emoji)},
         {"write", command(write_painting)},
         {"undo", command(edit_painting<&app::Painting::undo>)},
         {"redo", command(edit_painting<&app::Painting::redo>)},
         {"eraseAll", command(edit_painting<&app::Painting::erase_all>)},
         {"settle", command([](Graffiti& it, const Arguments&, JsonWriter&) { it.game().settle(); })},
         // The page has stored the wall or asked the user by now, so the answer about unsaved work is always the same.
         {"proceed", command([](Graffiti& it, const Arguments&, JsonWriter&) { it.discard(); })}}};
}

}  // namespace
}  // namespace bindery::web

extern "C" void bindery_start_graffiti() {
    bindery::web::host(bindery::web::make_graffiti());
}
