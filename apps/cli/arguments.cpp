// The commands, their own options, and what must hold between options.

#include "setting_options.h"
#include "video.h"

namespace bindery::app {
namespace {

using enum SettingGroup;

struct CommandSpec {
    Command command;
    const char* name;
    const char* help;
    std::vector<SettingGroup> groups;
    std::vector<std::string_view> without;  ///< Settings of those groups that it does not take.
    const char* notes;
};

std::vector<CommandSpec> command_specs() {
    const auto drawing = [](std::vector<SettingGroup> more) {
        more.insert(more.end(), {Loading, Model, Camera, Framing, Picture, Light, Drawing, Section, Device});
        return more;
    };
    return {
        {Command::Render,
         "render",
         "Draw a model, or the showcase, to a picture or a sequence",
         drawing({Pose, Parts, Tracing, Files, Sequence}),
         {"format"},
         "Examples:\n"
         "  bindery render -o showcase.png\n"
         "  bindery render helmet.glb -o helmet.png --size 1920x1080 --background '#ffffff'\n"
         "  bindery render fox.glb -o run.png --animation Run --time 0.4 --eye -200,80,120\n"
         "  bindery render shoe.glb -o shoe.jpg --ground\n"
         "  bindery render house.glb -o house.png --env sky --sun -40,30 --ground --upright\n"
         "  bindery render fox.glb -o turn.mp4 --turntable --size 512x512"},
        {Command::Batch,
         "batch",
         "Draw many models, with a record for each in results.jsonl",
         drawing({Pose, Parts, Tracing, Files, Views}),
         {},
         "Run the same command again to resume. The exit status is 1 if any model failed.\n\n"
         "Examples:\n"
         "  bindery batch models/ -o thumbnails --size 256x256 --format webp\n"
         "  bindery batch @list.txt -o data --views 12 --layout sphere --normalize --aov depth,normal"},
        {Command::Bench,
         "bench",
         "Time a model's frames, and print medians as JSON",
         drawing({Pose, Parts, Tracing}),
         {},
         "Here the size is 1920x1080, and the file's first animation and camera are used, unless options say "
         "otherwise.\n\n"
         "Example:\n  bindery bench plant.glb --binding instanced"},
        {Command::View,
         "view",
         "Show a model in a window",
         drawing({Pose, Parts, Tracing}),
         {},
         "Here the size is 1280x800, times the display's scale. F1 lists the controls.\n\n"
         "Example:\n  bindery view plant.glb --up 0,0,1"},
        {Command::Graffiti,
         "graffiti",
         "Spray emoji and shoot paintballs in a gallery, or on any model",
         drawing({}),
         {"scene", "view", "zoom", "ortho", "upright", "shift", "up", "azimuth", "elevation", "fill", "frame"},
         "Here --decals may also name a new painting, the camera is where you start, and --fov is 57. F1 lists the "
         "controls.\n\n"
         "Examples:\n  bindery graffiti\n  bindery graffiti station.glb --decals mural.json"},
        {Command::Info,
         "info",
         "Describe a model; needs no GPU",
         {Loading, Model},
         {"decals"},
         "Example:\n  bindery info helmet.glb --json"},
        {Command::Convert,
         "convert",
         "Save a model of any format as one GLB file; needs no GPU",
         {Loading},
         {},
         "Examples:\n  bindery convert house.ifc -o house.glb\n  bindery convert bracket.stl -o bracket.glb --up "
         "0,0,1"},
        {Command::Doctor, "doctor", "List adapters, check the one in use, and say how to fix it", {Device}, {}, ""},
        {Command::Settings, "settings", "Describe every setting, as JSON", {}, {}, ""},
    };
}

[[noreturn]] void refuse(const std::string& name, const std::string& text, const std::string& expected) {
    throw Error(ErrorCode::InvalidArgument, name + " is \"" + text + "\"; expected " + expected);
}

/// For the options that are no settings, as they do not change what is drawn.
double number_of(const std::string& name, const std::string& text, const SettingType& type) {
    return std::get<double>(Setting{.type = type}.checked(text, name));
}

std::string path_of(const std::string& name, const std::string& text) {
    return std::get<std::string>(Setting{.type = {SettingType::Kind::Path}}.checked(text, name));
}

void add_models(CLI::App& command, Command kind, Options& options) {
    const bool needs_file = kind == Command::Info || kind == Command::Convert;
    const bool takes_one = needs_file || kind == Command::Graffiti;
    const std::string help = (takes_one ? "A file in " : "Files for one scene, in ") + std::string(model_formats) +
                             (needs_file ? "" : "; or builtin:showcase, builtin:gallery or builtin:plant");
    const auto store = [&options](const CLI::results_t& texts) {
        for (const std::string& text : texts) {
            options.request.models.push_back(path_of("MODEL", text));
        }
        return true;
    };
    CLI::Option* models = command.add_option("MODEL", store, help)->option_text(" ")->required(needs_file);
    if (!takes_one) {
        models->expected(0, -1)->allow_extra_args()->take_all();
    }
}

// Insisting on the extension also keeps a slip of the hand from replacing the model with its picture.
void add_output(CLI::App& command, bool is_render, Options& options) {
    const std::string endings = is_render ? ".png, .jpg, .webp, .exr, .mp4 or .webm" : ".png, .jpg or .webp";
    const auto store = [&options, is_render, endings](const std::string& text) {
        const Setting& format = Setting::find("format");
        const std::string extension = is_render && is_video(text) ? ".png" : extension_of(text);
        const std::optional<SettingValue> word = extension.empty() ? std::nullopt : format.parse(extension.substr(1));
        if (!word || (!is_render && extension == ".exr")) {
            refuse("--output", text, "a name that ends in " + endings);
        }
        format.set(options.request, *word);
        options.output = text;
    };
    const std::string help = is_render ? "The file to write: " : "Also save the frame at 0.7 s: ";
    add_option(command, "-o,--output", "OUT.png", help + endings, store);
}

void add_convert_options(CLI::App& command, Options& options) {
    add_option(command, "-o,--output", "OUT.glb", "The file to write; required", [&](const std::string& text) {
        if (extension_of(text) != ".glb") {
            refuse("--output", text, "a name that ends in .glb");
        }
        options.output = text;
    });
    add_option(command, "--up", "X,Y,Z", "The model's up, which is turned to +Y (0,1,0)", [&](const std::string& text) {
        const Setting& up = Setting::find("up");
        up.set(options.request, up.checked(text, "--up"));
    });
}

batch::Shard shard_of(const std::string& text) {
    const Setting whole{.type = {SettingType::Kind::Integer, "", 0, UINT32_MAX}};
    const size_t slash = text.find('/');
    const std::optional<SettingValue> index = whole.parse(text.substr(0, slash));
    const std::optional<SettingValue> count = whole.parse(text.substr(slash + 1));
    if (!index || !count || *index >= *count) {
        refuse("--shard", text, "I/N, with I from 0 to N - 1");
    }
    return {static_cast<uint32_t>(std::get<double>(*index)), static_cast<uint32_t>(std::get<double>(*count))};
}

void add_batch_options(CLI::App& command, batch::Options& batch) {
    using Text = const std::string&;
    command.add_option("INPUT", batch.inputs, "Models, folders to search, or @LIST.txt with a path a line")->required();
    add_option(command, "-o,--output", "DIR", "The folder for the pictures and results.jsonl; required",
               [&](Text text) { batch.folder = path_of("--output", text); });
    add_option(command, "--input-root", "DIR", "The tree to mirror (the deepest that holds all inputs)",
               [&](Text text) { batch.input_root = path_of("--input-root", text); });
    add_option(command, "--shard", "I/N", "Take every Nth model, from the Ith (0/1)",
               [&](Text text) { batch.shard = shard_of(text); });
    add_option(command, "--jobs", "N", "Models to work on at a time (one a core, at most 16)",
               [&](Text text) { batch.jobs = number_of("--jobs", text, {SettingType::Kind::Integer, "", 1, 64}); });
    add_option(command, "--timeout", "SECONDS", "The most that one model may take (300)", [&](Text text) {
        batch.timeout = number_of("--timeout", text, {SettingType::Kind::Number, "", 1e-6, 1e9});
    });
}

void add_settings_files(CLI::App& command, Command kind, Options& options, SettingOptions& settings) {
    add_option(command, "--settings", "FILE.json",
               "Take options from a file; later ones win, and --no-NAME undoes a flag",
               [&](const std::string& text) { settings.read_file(command, path_of("--settings", text)); });
    if (kind == Command::Graffiti) {
        return;
    }
    const char* help = kind == Command::View ? "Save the view there when the window closes" : "Save the options there";
    add_option(command, "--save-settings", "FILE.json", help, [&](const std::string& text) {
        if (extension_of(text) != ".json") {
            refuse("--save-settings", text, "a name that ends in .json");
        }
        options.save_settings = text;
    });
}

void add_command(CLI::App& app, const CommandSpec& spec, Options& options, SettingOptions& settings) {
    const Command kind = spec.command;
    CLI::App& command = *app.add_subcommand(spec.name, spec.help)->footer(spec.notes);
    command.callback([&options, kind] { options.command = kind; });
    if (kind == Command::Batch) {
        add_batch_options(command, options.batch);
    } else if (kind <= Command::Convert) {
        add_models(command, kind, options);
    }
    if (kind == Command::Render || kind == Command::Bench) {
        add_output(command, kind == Command::Render, options);
    }
    if (kind == Command::Convert) {
        add_convert_options(command, options);
    }
    if (kind == Command::Bench) {
        add_option(command, "--frames", "N", "How many to time, after a warm-up (100)", [&](const std::string& text) {
            options.bench_frames = static_cast<uint32_t>(number_of("--frames", text, Setting::find("frames").type));
        });
    }
    if (kind == Command::Info) {
        command.add_flag("--json", options.json, "Print one JSON object");
    }
    if (kind <= Command::Graffiti) {
        add_settings_files(command, kind, options, settings);
    }
    for (const Setting& setting : Setting::all()) {
        if (std::ranges::count(spec.groups, setting.group) > 0 && std::ranges::count(spec.without, setting.name) == 0) {
            settings.add(command, setting);
        }
    }
}

bool moves(const Request& request) {
    return request.sequence.turntable || !request.sequence.keyframes.empty() || request.pose.animation;
}

/// A video is a sequence. If nothing else would move, it is a turntable.
void complete_video(Options& options) {
    SequenceOptions& sequence = options.request.sequence;
    if (options.output && is_video(*options.output)) {
        sequence.turntable |= !moves(options.request);
        sequence.fps = sequence.fps.value_or(SequenceOptions::default_fps);
    }
}

void check_together(const Options& options) {
    const Request& request = options.request;
    const auto require = [](bool holds, const char* cause) {
        if (!holds) {
            throw Error(ErrorCode::InvalidArgument, cause);
        }
    };
    const bool has_gpu_binding = request.renderer.binding == Binding::Gpu;
    require(options.command != Command::Render || options.output || options.save_settings,
            "--output is required; see `bindery render --help`");
    require(options.command != Command::Batch || !options.batch.folder.empty(),
            "--output is required; see `bindery batch --help`");
    require(options.command != Command::Convert || options.output,
            "--output is required; see `bindery convert --help`");
    require(options.command != Command::Bench || !request.models.empty() || !request.decals.empty(),
            "expected a MODEL or --decals; see `bindery bench --help`");
    require(request.renderer.raster != Raster::Compute || has_gpu_binding,
            "--raster compute goes only with --binding gpu");
    require(request.renderer.raster != Raster::Mixed || has_gpu_binding, "--raster mixed goes only with --binding gpu");
    require(request.look.trace.samples == 0 || has_gpu_binding, "--trace goes only with --binding gpu");
    require(!request.sequence.is_wanted() || moves(request),
            "--frames and --fps need --turntable, --keyframe or --animation; nothing would move");
}

}  // namespace

std::optional<Options> parse_arguments(int argc, const char* const* argv) {
    Options options;
    SettingOptions settings(options);
    CLI::App app("Bindery: a GPU-driven, bindless WebGPU renderer for glTF 2.0", "bindery");
    app.set_version_flag("--version", "bindery " BINDERY_VERSION, "Print the version");
    app.footer(
        "`bindery COMMAND --help` lists a command's options, with their defaults in parentheses.\n\n"
        "Exit status: 0 done; 1 the input cannot be used; 2 wrong usage; 3 the device cannot do it.");
    app.get_formatter()->column_width(40);
    app.get_formatter()->long_option_alignment_ratio(0.15F);
    app.get_formatter()->right_column_width(62);
    app.get_formatter()->enable_footer_formatting(false);
    app.require_subcommand(0, 1);
    for (const CommandSpec& spec : command_specs()) {
        add_command(app, spec, options, settings);
    }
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
        throw Error(
            ErrorCode::InvalidArgument,
            "expected a command: render, batch, bench, view, graffiti, info, convert or doctor; see `bindery --help`");
    }
    settings.finish();
    complete_video(options);
    check_together(options);
    for (const std::string& input : options.batch.inputs) {
        if (input.starts_with('@')) {
            options.other_files.emplace_back(input.substr(1));
        }
    }
    return options;
}

}  // namespace bindery::app
