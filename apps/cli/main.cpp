#include <csignal>
#include <new>

#include "commands.h"
#include "console/output.h"
#include "console/warnings.h"
#include "saving.h"

namespace bindery::app {
namespace {

constexpr int unusable_input = 1;
constexpr int wrong_usage = 2;
constexpr int device_failure = 3;

int exit_status(ErrorCode code) {
    switch (code) {
        case ErrorCode::Io:
        case ErrorCode::NotGltf:
        case ErrorCode::Malformed:
        case ErrorCode::UnsupportedExtension:
        case ErrorCode::ForbiddenUri:
        case ErrorCode::LimitExceeded:
        case ErrorCode::Strict:
            return unusable_input;
        case ErrorCode::InvalidArgument:
        case ErrorCode::NotFound:
            return wrong_usage;
        case ErrorCode::NoDevice:
        case ErrorCode::DeviceLost:
        case ErrorCode::Unsupported:
        case ErrorCode::OutOfMemory:
        case ErrorCode::Validation:
            break;
    }
    return device_failure;
}

/// Returns the exit status.
int run_command(const Options& options) {
    switch (options.command) {
        case Command::Batch:
            return batch::run(options, options.batch) ? 0 : unusable_input;
        case Command::Render:
            if (options.output) {
                run_render(options);
            }
            break;
        case Command::Bench:
            run_bench(options);
            break;
        case Command::Info:
            run_info(options);
            break;
        case Command::Convert:
            run_convert(options);
            break;
        case Command::Doctor:
            run_doctor(options);
            break;
        case Command::Settings:
            run_settings();
            break;
        case Command::View:
        case Command::Graffiti:
            run_in_window(options);
            break;
    }
    return 0;
}

int run(const Options& options) {
    Warnings(options.request).add(options.warnings);
    if (options.save_settings) {
        check_settings_output(options);
    }
    const int status = run_command(options);
    // The viewer saves the view as the user left it.
    if (options.save_settings && options.command != Command::View) {
        options.settings.save(*options.save_settings);
    }
    return status;
}

int report(const Error& error, const std::optional<Options>& options) {
    const int status = exit_status(error.code());
    const bool blames_model = status == unusable_input || error.code() == ErrorCode::NotFound;
    const bool lacks_file =
        error.file().empty() && error.code() != ErrorCode::Io && options && options->request.models.size() == 1;
    const std::string message =
        blames_model && lacks_file ? error.in_file(options->request.models[0]).what() : error.what();
    // Only a driver's messages run to several lines; in any other, a line break came from the input.
    log_message(status == device_failure ? printable_lines(message) : printable(message));
    if (error.code() == ErrorCode::NoDevice && options->command != Command::Doctor) {
        log_message("`bindery doctor` says how to get a driver");
    }
    return status;
}

}  // namespace
}  // namespace bindery::app

int main(int argc, char** argv) {
    using namespace bindery::app;
    std::signal(SIGXFSZ, SIG_IGN);  // Then a write past `ulimit -f` is an error, and its temporary file is deleted.
    std::optional<Options> options;
    try {
        options = parse_arguments(argc, argv);
        return options ? run(*options) : 0;
    } catch (const bindery::Error& error) {
        return report(error, options);
    } catch (const std::bad_alloc&) {
        log_message("the job needs more memory than this machine will give");
    } catch (const std::exception& error) {
        log_message(printable(error.what()));
    }
    return unusable_input;
}
