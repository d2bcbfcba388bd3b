#include <bindery/file.h>

#include "commands.h"
#include "console/warnings.h"

namespace bindery::app {

void run_convert(const Options& options) {
    const Request& request = options.request;
    const std::filesystem::path model = request.models.at(0);
    const std::filesystem::path output = options.output.value_or("");
    if (std::error_code absent; equivalent(model, output, absent)) {
        throw Error(ErrorCode::InvalidArgument, "--output is the model itself; expected another file");
    }
    check_writable(output);
    // With --strict, a warning must leave the output as it was.
    FileTransaction files;
    files.add({output, [&](const std::filesystem::path& path) {
                   Warnings(request).add(convert(model, path, request.load, request.camera.up_or_default()));
               }});
    files.commit();
}

}  // namespace bindery::app
