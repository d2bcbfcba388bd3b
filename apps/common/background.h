#pragma once

#include <bindery/error.h>

#include <filesystem>
#include <functional>
#include <future>
#include <optional>
#include <utility>

#include "common/notices.h"

namespace bindery::app {

/// Work on another thread; where there are no threads, it is done when its result is asked for.
template <class Work>
auto in_background(Work work) {
#ifdef __EMSCRIPTEN__
    constexpr std::launch policy = std::launch::deferred;  // libc++ hangs when it fails to start a thread
#else
    constexpr std::launch policy = std::launch::async | std::launch::deferred;
#endif
    return std::async(policy, std::move(work));
}

template <class T>
bool has_finished(const std::future<T>& work) {
    return work.valid() && work.wait_for(std::chrono::seconds(0)) != std::future_status::timeout;
}

/// An error's message, which names `file` unless it names another.
inline std::string describe(const std::exception& failure, const std::filesystem::path& file) {
    const auto* error = dynamic_cast<const Error*>(&failure);
    return error != nullptr && !error->file().empty() ? failure.what() : file.string() + ": " + failure.what();
}

/// Reads one file at a time in the background. Of several requests, only the last gives a result.
template <class T>
class Reader {
public:
    void start(std::filesystem::path file, std::function<T()> read) {
        file_ = std::move(file);
        next_ = std::move(read);
        if (!running_.valid()) {
            running_ = in_background(std::exchange(next_, {}));
        }
    }

    bool busy() const { return running_.valid(); }
    /// Of the last request.
    const std::filesystem::path& file() const { return file_; }

    /// The result, once. A failure becomes a notice.
    std::optional<T> take(Notices& notices) {
        if (!has_finished(running_)) {
            return {};
        }
        if (next_) {
            running_ = in_background(std::exchange(next_, {}));
            return {};
        }
        try {
            return running_.get();
        } catch (const std::exception& failure) {
            notices.error(describe(failure, file_));
            return {};
        }
    }

private:
    std::filesystem::path file_;
    std::function<T()> next_;
    std::future<T> running_;
};

}  // namespace bindery::app
