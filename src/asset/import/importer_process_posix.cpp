#include <dlfcn.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

#include "asset/import/importer_process.h"
#include "base/letter_case.h"
#include "base/posix.h"
#include "base/text.h"

namespace bindery::asset {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> importer_folders() {
    if (const char* named = std::getenv("BINDERY_IMPORTERS")) {
        return {named};
    }
    std::error_code unknown;
    std::vector<fs::path> folders{fs::read_symlink("/proc/self/exe", unknown).parent_path()};
    // For the program itself this gives argv[0], which may be anything.
    if (Dl_info module{}; ::dladdr(reinterpret_cast<void*>(&find_importer), &module) != 0 &&
                          std::strstr(module.dli_fname, ".so") != nullptr) {
        const fs::path package = fs::canonical(module.dli_fname, unknown).parent_path().parent_path();
        folders.insert(folders.end(), {package / "bin", package / "cad" / "bin"});
    }
#ifdef BINDERY_IMPORTER_FOLDERS
    folders.insert(folders.end(), {BINDERY_IMPORTER_FOLDERS});
#endif
    return folders;
}

}  // namespace

fs::path find_importer(Format format) {
    const bool is_optional = format == Format::Step || format == Format::Iges || format == Format::Ifc;
    const std::string name =
        "bindery-import-" + (format == Format::Ifc || format == Format::ThreeMf ? folded(format_name(format))
                             : is_optional                                      ? "occt"
                                                                                : "assimp");
    for (const fs::path& folder : importer_folders()) {
        if (::access((folder / name).c_str(), X_OK) == 0) {
            return folder / name;
        }
    }
    fail(ErrorCode::NotGltf, "found a file in {} format, whose importer {} is not installed; {}", format_name(format),
         name, is_optional ? BINDERY_CAD_ADVICE : "BINDERY_IMPORTERS names its folder");
}

ImporterProcess::ImporterProcess(const fs::path& program, std::vector<std::string> arguments) {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        fail(ErrorCode::Io, "cannot start {}: {}", program.string(), std::generic_category().message(errno));
    }
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    // In a group of its own it misses the terminal's Ctrl-C, which would look like a crash. It ends with its parent.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    arguments.insert(arguments.begin(), program.string());
    std::vector<char*> words(arguments.size() + 1);
    std::ranges::transform(arguments, words.begin(), [](std::string& word) { return word.data(); });
    const int error = ::posix_spawn(&process_, program.c_str(), &files, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    ::close(ends[1]);
    if (error != 0) {
        ::close(ends[0]);
        fail(ErrorCode::Io, "cannot start {}: {}", program.string(), std::generic_category().message(error));
    }
    socket_ = ends[0];
}

ImporterProcess::~ImporterProcess() {
    stop();
    ::close(socket_);
}

std::string ImporterProcess::stop() {
    const pid_t process = std::exchange(process_, 0);
    if (process == 0) {
        return "ended";
    }
    // A process whose socket has closed is already exiting, and keeps its status.
    ::kill(process, SIGKILL);
    int status = 0;
    while (::waitpid(process, &status, 0) < 0 && errno == EINTR) {
    }
    return WIFSIGNALED(status) ? text("crashed ({})", ::strsignal(WTERMSIG(status)))
                               : text("ended with status {}", WEXITSTATUS(status));
}

}  // namespace bindery::asset
