#include <CLI/CLI.hpp>

#include "options.h"
#include "output.h"
#include "shot.h"
#include "values.h"

namespace bindery::cli {
namespace {

/// How an option appears in the help, and what its error says was expected.
struct Usage {
    std::string names;
    std::string placeholder;
    std::string help;
    std::string expected;
};

std::optional<std::string> parse_text(const std::string& text) {
    return text.empty() ? std::nullopt : std::optional(text);
}

/// Adds options under one heading of a command's help.
class Section {
public:
    Section(CLI::App& command, std::string heading) : command_(command), heading_(std::move(heading)) {}

    template <class Target, class Parse>
    CLI::Option* value(const Usage& usage, Target& target, Parse parse) {
        return add(usage, [&target, parse](const std::string& text) {
            const auto parsed = parse(text);
            if (parsed) {
                target = *parsed;  // NOLINT(bugprone-optional-value-conversion): only some targets are optional
            }
            return parsed.has_value();
        });
    }

    template <class Target>
    CLI::Option* text(Usage usage, Target& target) {
        usage.expected = usage.expected.empty() ? usage.placeholder : usage.expected;
        return value(usage, target, parse_text);
    }

    /// An option that may be repeated, and counts each time.
    template <class Item, class Parse>
    CLI::Option* list(const Usage& usage, std::vector<Item>& target, Parse parse) {
        const auto store = [&target, parse](const std::string& text) {
            const auto parsed = parse(text);
            if (parsed) {
                target.push_back(*parsed);
            }
            return parsed.has_value();
        };
        return add(usage, store)->take_all();
    }

    CLI::Option* patterns(const std::string& name, const std::string& help, std::vector<std::string>& target) {
        return list({name, "PATTERN", help, "a node's name, in which * is any text"}, target, parse_text);
    }

    template <class Target>
    CLI::Option* count(Usage usage, Target& target, uint32_t most) {
        usage.expected = "a count from 1 to " + std::to_string(most);
        return value(usage, target, [most](const std::string& text) { return parse_count(text, most); });
    }

    template <class Target>
    CLI::Option* number(const Usage& usage, Target& target, double low, double high) {
        return value(usage, target, [=](const std::string& text) { return parse_between(text, low, high); });
    }

    CLI::Option* color(const std::string& name, const std::string& help, std::array<uint8_t, 3>& target) {
        return value({name, "#rrggbb", help, "a colour in quotes, such as '#ff8000'"}, target, parse_color);
    }

    CLI::Option* flag(const std::string& name, const std::string& help, bool& target) {
        return command_.add_flag(name, target, help)->option_text(" ")->group(heading_);
    }

    /// The first choice is the default.
    template <class Target, class T, size_t Count>
    CLI::Option* choice(const std::string& name, const std::string& help, Target& target,
                        const std::array<app::Choice<T>, Count>& choices) {
        std::string words;
        for (const app::Choice<T>& choice : choices) {
            words += (words.empty() ? "" : "|") + std::string(choice.word);
        }
        return value({name, words, help, words}, target, [&choices](const std::string& text) {
            const auto found = std::ranges::find(choices, text, &app::Choice<T>::word);
            return found == choices.end() ? std::nullopt : std::optional(found->value);
        });
    }

private:
    CLI::Option* add(const Usage& usage, const std::function<bool(const std::string&)>& store) {
        const auto parse = [usage, store](const CLI::results_t& texts) {
            for (const std::string& text : texts) {
                if (!store(text)) {
                    throw Error(ErrorCode::InvalidArgument, usage.names.substr(usage.names.find(',') + 1) + " is \"" +
                                                                text + "\"; expected " + usage.expected);
                }
            }
            return true;
        };
        // The last of a repeated option wins, so that scripts can append to a command.
        return command_.add_option(usage.names, parse, usage.help)
            ->type_name(usage.placeholder)
            ->option_text(usage.placeholder)
            ->group(heading_)
            ->take_last();
    }

    CLI::App& command_;
    std::string heading_;
};

void add_asset_root(CLI::App& command, Options& options) {
    Section(command, "Model")
        .text({"--asset-root", "DIR", "The folder that URIs may not leave (the model's own)"}, options.load.asset_root);
}

CLI::Option* add_model(CLI::App& command, Options& options, const std::string& help) {
    CLI::Option* model = Section(command, "Model").text({"MODEL", " ", help, "a .gltf or .glb file"}, options.model);
    add_asset_root(command, options);
    return model;
}

void add_models(CLI::App& command, Options& options, const std::string& help) {
    add_model(command, options, help);
    Section(command, "Model")
        .list({"MORE", " ", "Further files, to show in the same scene", "a .gltf or .glb file"}, options.more_models,
              parse_text)
        ->expected(0, -1)
        ->allow_extra_args();
}

void add_parts(CLI::App& command, PartOptions& parts) {
    Section section(command, "Parts (by name, with all below them; * is any text; each may be repeated)");
    section.patterns("--hide", "Hide these", parts.hide);
    section.patterns("--only", "Show only these; all lights keep shining", parts.only);
    section.list({"--color", "PATTERN=#rrggbb", "Replace their base colour", "PATTERN=#rrggbb"}, parts.colors,
                 parse_coloring);
    section.patterns("--highlight", "Outline these", parts.highlight);
    section.patterns("--ghost", "Make these faint, but for what is highlighted", parts.ghost);
}

void add_scene(CLI::App& command, Options& options) {
    Section(command, "Model")
        .value({"--scene", "N", "Which of the file's scenes (its default)", "an index, from 0"}, options.scene,
               parse_index);
}

void add_decals(CLI::App& command, Options& options,
                const std::string& help = "Paint to show; without MODEL, on the model that it names") {
    Section(command, "Model").text({"--decals", "FILE.json", help}, options.decals);
}

void add_pose(CLI::App& command, Options& options, const std::string& animation_help, const std::string& time_help) {
    Section section(command, "Model");
    section.text({"--animation", "N|NAME", animation_help}, options.animation);
    section.value({"--time", "SECONDS", time_help, "a number of seconds"}, options.time, parse_number);
    section.text({"--variant", "NAME", "A material variant"}, options.variant);
}

void add_camera(CLI::App& command, Options& options, const std::string& heading, bool is_upright = false) {
    Section section(command, heading);
    const std::string point = "three numbers, such as 0,1.5,-4";
    CLI::Option* camera = section.text({"--camera", "N|NAME", "One of the file's cameras"}, options.camera);
    section.value({"--eye", "X,Y,Z", "Where the camera is", point}, options.eye, parse_point)->excludes(camera);
    section.value({"--target", "X,Y,Z", "What it looks at (the model's centre)", point}, options.target, parse_point)
        ->excludes(camera);
    if (!is_upright) {
        section
            .value({"--up", "X,Y,Z", "Which way is up (0,1,0)", "a direction, such as 0,0,1"}, options.up,
                   parse_direction)
            ->excludes(camera);
    }
    section.value(
        {"--fov", "DEGREES", is_upright ? "The vertical field of view (57)" : "The vertical field of view (40)",
         "degrees above 0 and below 180"},
        options.yfov, parse_fov);
    if (!is_upright) {
        section.choice("--view", "Frame the model from one side (none)", options.view, app::named_views)
            ->excludes(camera, command.get_option("--eye"));
        section.flag("--ortho", "An orthographic lens", options.orthographic);
        section.patterns("--zoom", "Move in to hold these parts; may be repeated", options.zoom);
    }
}

CLI::Option* add_output(CLI::App& command, Options& options, const std::string& help, bool may_be_linear) {
    const std::string endings = may_be_linear ? ".png, .jpg, .webp or .exr" : ".png, .jpg or .webp";
    return Section(command, "Picture")
        .value({"-o,--output", "OUT.png", help + ": " + endings, "a name that ends in " + endings}, options.output,
               [=](const std::string& text) { return parse_picture_path(text, may_be_linear); });
}

constexpr auto small_or_fast = std::to_array<app::Choice<bool>>({{"small", false}, {"fast", true}});
constexpr auto layouts = std::to_array<app::Choice<Layout>>({{"ring", Layout::Ring}, {"sphere", Layout::Sphere}});

void add_files(CLI::App& command, Options& options) {
    Section section(command, "Picture");
    section.value({"--aov", "depth,normal,albedo,id", "Further outputs, written beside each picture",
                   "some of depth,normal,albedo,id"},
                  options.aovs, parse_aovs);
    section.count({"--quality", "1..100", "Of JPEG and WebP; 100 makes WebP lossless (90)"}, options.save.quality, 100);
    section.choice("--compression", "What PNG and WebP favour", options.save.fast, small_or_fast);
}

CLI::Option* add_elevation(Section& section, CLI::App& command, Options& options) {
    return section
        .number({"--elevation", "DEGREES", "How far the ring is above the horizon (20)", "degrees from -90 to 90"},
                options.orbit.elevation, -90, 90)
        ->excludes(command.get_option("--eye"), command.get_option("--camera"));
}

void add_sequence(CLI::App& command, Options& options) {
    Section section(command, "Sequence (to OUT-####.png, or an animated OUT.webp; it plays --animation)");
    CLI::Option* turntable = section.flag("--turntable", "Circle the model once", options.sequence.turntable);
    turntable->excludes(command.get_option("--view"));
    section.count({"--frames", "N", "How many (the animation's length, or else 4 seconds)"}, options.sequence.frames,
                  max_frames);
    section.number({"--fps", "RATE", "Frames a second (30)", "a number from 0.001 to 1000"}, options.sequence.fps,
                   0.001, 1000);
    add_elevation(section, command, options)->needs(turntable);
}

void add_views(CLI::App& command, Options& options) {
    Section section(command, "Views (without these, one picture as `render` draws it)");
    BatchOptions& batch = options.batch;
    CLI::Option* views = section.count({"--views", "N", "How many, around the model"}, batch.views, max_views);
    views->excludes(command.get_option("--view"));
    section.choice("--layout", "Evenly in a ring, or at random on a sphere", batch.layout, layouts)->needs(views);
    add_elevation(section, command, options)->needs(views);
    section.text({"--cameras", "FILE.json", "Take them from a file, such as a transforms.json"}, batch.cameras)
        ->excludes(views, command.get_option("--camera"), command.get_option("--eye"), command.get_option("--target"),
                   command.get_option("--up"), command.get_option("--view"), command.get_option("--ortho"),
                   command.get_option("--zoom"));
    section.flag("--normalize", "Centre each model, and scale it to a unit cube", batch.normalize);
}

const char* const job_heading = "Job";

void add_job(CLI::App& command, BatchOptions& batch) {
    command.add_option("INPUT", batch.inputs, "Models, folders to search, or @LIST.txt with a path a line")->required();
    Section section(command, job_heading);
    section.text({"-o,--output", "DIR", "The folder for the pictures and results.jsonl; required"}, batch.folder)
        ->required();
    section.text({"--input-root", "DIR", "The tree to mirror (the deepest that holds all inputs)"}, batch.input_root);
    section.value({"--shard", "I/N", "Take every Nth model, from the Ith (0/1)", "I/N, with I from 0 to N - 1"},
                  batch.shard, parse_shard);
    section.count({"--jobs", "N", "Models in hand at a time (one a core, at most 16)"}, batch.jobs, max_jobs);
    section.number({"--timeout", "SECONDS", "The most that one model may take (300)", "a number of seconds above 0"},
                   batch.timeout, 1e-6, 1e9);
}

void add_cuts(Section& section, Options& options) {
    CLI::Option* cuts =
        section.list({"--section", "CUT",
                      "Keep y=2 (up to 2), y=2: (from 2), y=1:2, y=40% or y (half); box=X,Y,Z:X,Y,Z; or what is behind "
                      "plane=POINT:NORMAL. Repeat it for more cuts",
                      "a cut such as y=2, y=2:, y=1:2, y=40%, box=0,0,0:4,3,4 or plane=0,2,0:1,1,0"},
                     options.cuts, parse_cuts);
    section.choice("--caps", "Fill the cut through closed solids", options.section.caps, app::on_or_off)->needs(cuts);
    section.color("--cap-color", "Their colour (#c8483c)", options.section.cap_color)->needs(cuts);
}

void add_technical(CLI::App& command, Options& options) {
    Section section(command, "Technical drawing");
    add_cuts(section, options);
    CLI::Option* edges =
        section.flag("--edges", "Draw silhouettes, creases and borders between parts", options.edges.enabled);
    section.color("--edge-color", "Their colour (#000000)", options.edges.color)->needs(edges);
    section
        .number({"--edge-width", "PIXELS", "Their width (1.5)", "a number from 0.5 to 8"}, options.edges.width, 0.5, 8)
        ->needs(edges);
    section
        .value({"--crease-angle", "DEGREES", "A sharper bend is a crease (29)", "degrees from 2 to 180"},
               options.edges.crease_angle, parse_crease_angle)
        ->needs(edges);
    CLI::Option* occlusion =
        section.flag("--ao", "Ambient occlusion: shade corners and gaps", options.ambient_occlusion.enabled);
    section
        .number({"--ao-radius", "SHARE", "How far it looks, of the picture's height (0.2)", "a number from 0.001 to 1"},
                options.ambient_occlusion.radius, 0.001, 1)
        ->needs(occlusion);
    section.color("--highlight-color", "Of highlighted nodes (#ffa000)", options.highlight.color);
    section.number({"--highlight-width", "PIXELS", "Of their outline (2)", "a number from 0 to 16"},
                   options.highlight.width, 0, 16);
    section.number({"--ghost-opacity", "ALPHA", "Of each surface of a ghosted node (0.15)", "a number from 0 to 1"},
                   options.ghost_opacity, 0, 1);
}

void add_picture(CLI::App& command, Options& options, const std::string& size) {
    Section section(command, "Picture");
    section.value({"--size", "WxH", "In pixels (" + size + ")", "WxH, each from 1 to " + std::to_string(max_side)},
                  options.size, parse_size);
    section.choice("--msaa", "Samples a pixel", options.renderer.samples, app::sample_counts);
    section.text({"--env", "studio|none|FILE", "Image-based light; FILE is an equirectangular .hdr or .exr"},
                 options.environment);
    section.value({"--background", "transparent|sky|#rrggbb", "What lies behind; put a colour in quotes",
                   "transparent, sky or '#rrggbb'"},
                  options.backdrop, parse_backdrop);
    section.choice("--tonemap", "How light becomes colour", options.tone_map, app::tone_maps);
    section.value({"--exposure", "FACTOR", "A linear factor (1)", "a number above 0"}, options.exposure,
                  parse_exposure);
    section.choice("--shadows", "From the file's punctual lights", options.shadows, app::on_or_off);
    add_technical(command, options);
}

void add_trace(CLI::App& command, Options& options, const std::string& seed_help = "For the noise (0)") {
    Section section(command, "Path tracing");
    CLI::Option* trace =
        section.count({"--trace", "SAMPLES", "Trace this many paths a pixel, for shadows and bounced light"},
                      options.trace.samples, Trace::max_samples);
    section.flag("--ground", "Add a floor that shows only the shadows on it", options.trace.ground)->needs(trace);
    section.value({"--seed", "N", seed_help, "a whole number, from 0"}, options.seed, parse_index);
}

void add_paths(CLI::App& command, Options& options) {
    Section section(command, "Device (a forced path never falls back)");
    section.choice("--binding", "How draws reach their data", options.renderer.binding, app::bindings);
    section.choice("--table", "What stands behind the resource table", options.renderer.table, app::tables);
    section.choice("--raster", "The rasteriser", options.renderer.raster, app::rasters);
    section.choice("--limits", "core is WebGPU's defaults, with no optional feature", options.device.limits,
                   app::limit_sets);
    section.value({"--texture-budget", "MB", "Drop top mip levels to fit this (what the device gives)",
                   "a number of megabytes above 0"},
                  options.renderer.texture_budget, parse_megabytes);
    section.choice("--validation", "WebGPU's checks; only a build on Dawn can turn them off", options.device.validate,
                   app::on_or_off);
    section.value({"--adapter", "N", "One of those that `bindery doctor` lists (the best)", "an index, from 0"},
                  options.device.adapter, parse_index);
}

CLI::App& add_command(CLI::App& app, Options& options, Command command, const char* name, const char* help,
                      const std::string& notes) {
    return *app.add_subcommand(name, help)->footer(notes)->callback([&options, command] { options.command = command; });
}

const char* const defaults_note = "Defaults are in parentheses, or the first of a list.\n\n";

void add_render(CLI::App& app, Options& options) {
    CLI::App& command = add_command(
        app, options, Command::Render, "render", "Draw a model, or the showcase, to a picture or a sequence",
        std::string(defaults_note) +
            "Examples:\n"
            "  bindery render -o showcase.png\n"
            "  bindery render helmet.glb -o helmet.png --size 1920x1080 --background '#ffffff'\n"
            "  bindery render fox.glb -o run.png --animation Run --time 0.4 --eye -200,80,120\n"
            "  bindery render fox.glb -o turn.webp --turntable --size 512x512");
    add_models(command, options, "A .gltf or .glb file, or builtin:gallery (builtin:showcase)");
    add_scene(command, options);
    add_decals(command, options);
    add_output(command, options, "The file to write; required", true)->required();
    add_files(command, options);
    add_picture(command, options, "1024x1024");
    add_pose(command, options, "The animation to pose by (the stored pose)", "Its time, which clamps (0)");
    add_parts(command, options.parts);
    add_camera(command, options, "Camera (without these, the model is framed)");
    add_sequence(command, options);
    add_trace(command, options);
    add_paths(command, options);
}

void add_batch(CLI::App& app, Options& options) {
    CLI::App& command =
        add_command(app, options, Command::Batch, "batch", "Draw many models, with a record for each in results.jsonl",
                    std::string(defaults_note) +
                        "Run the same command again to resume. The exit status is 1 if any model failed.\n\n"
                        "Examples:\n"
                        "  bindery batch models/ -o thumbnails --size 256x256 --format webp\n"
                        "  bindery batch @list.txt -o data --views 12 --layout sphere --normalize --aov depth,normal");
    add_job(command, options.batch);
    add_asset_root(command, options);
    add_scene(command, options);
    add_decals(command, options, "Paint to show on every model");
    Section(command, "Picture")
        .value({"--format", "png|jpeg|webp|exr", "exr is linear light", "png, jpeg, webp or exr"},
               options.batch.extension, parse_format);
    add_files(command, options);
    add_picture(command, options, "1024x1024");
    add_pose(command, options, "The animation to pose by (the stored pose)", "Its time, which clamps (0)");
    add_parts(command, options.parts);
    add_camera(command, options, "Camera (without these, each model is framed)");
    add_views(command, options);
    add_trace(command, options, "For the noise, and for views on a sphere (0)");
    add_paths(command, options);
}

void add_bench(CLI::App& app, Options& options) {
    CLI::App& command =
        add_command(app, options, Command::Bench, "bench", "Time a model's frames, and print medians as JSON",
                    std::string(defaults_note) + "Example:\n  bindery bench plant.glb --binding instanced");
    add_models(command, options, "A .gltf or .glb file, builtin:gallery or builtin:showcase");
    add_scene(command, options);
    add_decals(command, options);
    Section(command, "Picture")
        .count({"--frames", "N", "How many to time, after a warm-up (100)"}, options.frames, max_frames);
    add_output(command, options, "Also save the frame at 0.7 s", false);
    add_picture(command, options, "1920x1080");
    add_pose(command, options, "The animation to play (0, if there is one)", "Where it starts (0)");
    add_parts(command, options.parts);
    add_camera(command, options, "Camera (without these, the file's first, or else the model is framed)");
    add_trace(command, options);
    add_paths(command, options);
}

void add_view(CLI::App& app, Options& options) {
    CLI::App& command = add_command(
        app, options, Command::View, "view", "Show a model in a window",
        std::string(defaults_note) + "F1 lists the controls.\n\nExample:\n  bindery view plant.glb --up 0,0,1");
    add_models(command, options, "A .gltf or .glb file, or builtin:gallery (builtin:showcase)");
    add_scene(command, options);
    add_decals(command, options);
    add_picture(command, options, "1280x800, times the display's scale");
    add_pose(command, options, "The animation to play (the stored pose)", "Stop it at this time");
    add_parts(command, options.parts);
    add_camera(command, options, "Camera (without these, the model is framed)");
    add_trace(command, options);
    add_paths(command, options);
}

void add_graffiti(CLI::App& app, Options& options) {
    CLI::App& command = add_command(app, options, Command::Graffiti, "graffiti",
                                    "Spray emoji and shoot paintballs in a gallery, or on any model",
                                    std::string(defaults_note) +
                                        "F1 lists the controls.\n\nExamples:\n  bindery graffiti\n  bindery graffiti "
                                        "station.glb --decals mural.json");
    add_model(command, options, "A .gltf or .glb file (builtin:gallery)");
    add_decals(command, options, "The painting to open, or the name for a new one");
    add_picture(command, options, "1280x800, times the display's scale");
    add_camera(command, options, "Camera (where to start)", true);
    add_paths(command, options);
}

void add_info(CLI::App& app, Options& options) {
    CLI::App& command = add_command(app, options, Command::Info, "info", "Describe a model; needs no GPU",
                                    "Example:\n  bindery info helmet.glb --json");
    add_model(command, options, "A .gltf or .glb file")->required();
    add_scene(command, options);
    command.add_flag("--json", options.json, "Print one JSON object");
}

void add_doctor(CLI::App& app, Options& options) {
    add_paths(add_command(app, options, Command::Doctor, "doctor",
                          "List adapters, check the one in use, and say how to mend it", ""),
              options);
}

std::map<std::string, std::string> recipe_of(const CLI::App& command) {
    std::map<std::string, std::string> recipe;
    for (const CLI::Option* option : command.get_options()) {
        const bool is_about_the_job = option->get_group() == job_heading || option->get_name() == "--adapter";
        if (option->count() > 0 && option->nonpositional() && !is_about_the_job) {
            const bool is_list = option->get_multi_option_policy() == CLI::MultiOptionPolicy::TakeAll;
            std::string& texts = recipe[option->get_name()];
            for (const std::string& text : std::span(option->results()).last(is_list ? option->results().size() : 1)) {
                texts += texts.empty() ? text : '\0' + text;
            }
        }
    }
    return recipe;
}

void check_together(const Options& options) {
    if (options.command == Command::Bench && !options.model && !options.decals) {
        throw Error(ErrorCode::InvalidArgument, "expected a MODEL or --decals; see `bindery bench --help`");
    }
    if (options.renderer.raster == Raster::Compute && options.renderer.binding != Binding::Gpu) {
        throw Error(ErrorCode::InvalidArgument, "--raster compute goes only with --binding gpu");
    }
    if (options.sequence.is_wanted() && !options.sequence.turntable && !options.animation) {
        throw Error(ErrorCode::InvalidArgument,
                    "--frames and --fps need --turntable or --animation; nothing would move");
    }
    if (const size_t planes = planes_of(options.cuts, {}, {}).size(); planes > bindery::Section::max_planes) {
        throw Error(ErrorCode::InvalidArgument,
                    "--section gives " + std::to_string(planes) + " planes; expected at most " +
                        std::to_string(bindery::Section::max_planes) + ", of which a box takes 6");
    }
    if (options.seed && options.trace.samples == 0 && !options.batch.views) {
        throw Error(ErrorCode::InvalidArgument, options.command == Command::Batch ? "--seed requires --views or --trace"
                                                                                  : "--seed requires --trace");
    }
    if (options.trace.samples > 0 && options.renderer.binding != Binding::Gpu) {
        throw Error(ErrorCode::InvalidArgument, "--trace goes only with --binding gpu");
    }
    if (options.time && !options.animation && options.command != Command::Bench) {
        say("--time does nothing without --animation; showing the stored pose");
    }
}

}  // namespace

std::optional<Options> parse_arguments(int argc, const char* const* argv) {
    Options options;
    CLI::App app("Bindery: a GPU-driven, bindless WebGPU renderer for glTF 2.0", "bindery");
    app.set_version_flag("--version", "bindery " BINDERY_VERSION, "Print the version");
    app.footer(
        "`bindery COMMAND --help` lists a command's options.\n\n"
        "Exit status: 0 done; 1 the input cannot be used; 2 wrong usage; 3 the device cannot do it.");
    app.get_formatter()->column_width(40);
    app.get_formatter()->long_option_alignment_ratio(0.15F);
    app.get_formatter()->right_column_width(62);
    app.get_formatter()->enable_footer_formatting(false);
    app.require_subcommand(0, 1);
    add_render(app, options);
    add_batch(app, options);
    add_bench(app, options);
    add_view(app, options);
    add_graffiti(app, options);
    add_info(app, options);
    add_doctor(app, options);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return {};
    } catch (const CLI::ParseError& error) {
        const std::string command = app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + " ";
        throw Error(ErrorCode::InvalidArgument, std::string(error.what()) + "; see `bindery " + command + "--help`");
    }
    if (app.get_subcommands().empty()) {
        throw Error(ErrorCode::InvalidArgument,
                    "expected a command: render, batch, bench, view, graffiti, info or doctor; see `bindery --help`");
    }
    check_together(options);
    options.recipe = recipe_of(*app.get_subcommands()[0]);
    return options;
}

}  // namespace bindery::cli
