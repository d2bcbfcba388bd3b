#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "asset/import/format.h"

namespace bindery::asset {

/// The program for this format. It is in $BINDERY_IMPORTERS, beside Bindery's own program or libraries, or where the
/// build put it. Throws ErrorCode::NotGltf, saying how to install it, if there is none.
std::filesystem::path find_importer(Format format);

/// A running importer, which is killed when this is destroyed.
class ImporterProcess {
public:
    ImporterProcess(const std::filesystem::path& program, std::vector<std::string> arguments);
    ImporterProcess(const ImporterProcess&) = delete;
    ImporterProcess& operator=(const ImporterProcess&) = delete;
    ~ImporterProcess();

    int socket() const { return socket_; }
    /// Ends it, and says how it had ended by itself, such as "crashed (Segmentation fault)".
    std::string stop();

private:
    pid_t process_ = 0;
    int socket_ = -1;
};

}  // namespace bindery::asset
