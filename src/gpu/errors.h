#pragma once

#include <bindery/error.h>
#include <webgpu.h>

#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <string_view>
#include <thread>

namespace bindery::gpu {

/// Keeps what WebGPU reports until the thread that caused it asks. Reports arrive on that thread, during the call.
class ErrorLog {
public:
    /// Sends a new device's errors and its loss here.
    void listen(WGPUDeviceDescriptor& desc);
    /// For a device whose callbacks are someone else's: errors are caught in scopes instead.
    void use_scopes(WGPUDevice device) { scoped_device_ = device; }

    /// This thread's first error since it last asked. A lost device is every thread's error, for ever.
    std::optional<Error> take();
    /// Whether the loss came from `wgpuDeviceDestroy`.
    bool is_destroyed() const { return is_destroyed_; }

private:
    friend class ErrorScope;

    void report(ErrorCode code, std::string_view message);
    static void on_error(WGPUErrorType type, WGPUStringView message, void* log);

    std::mutex mutex_;
    std::atomic<bool> any_ = false;
    std::atomic<bool> is_destroyed_ = false;
    std::map<std::thread::id, Error> errors_;
    std::optional<Error> loss_;

    WGPUDevice scoped_device_ = nullptr;
    std::mutex scope_mutex_;  // a device has one stack of scopes for all threads
};

/// Brackets WebGPU calls that may fail. Scopes do not nest.
class ErrorScope {
public:
    explicit ErrorScope(ErrorLog& log);
    ErrorScope(const ErrorScope&) = delete;
    ErrorScope& operator=(const ErrorScope&) = delete;
    ~ErrorScope() { close(); }

    /// Ends the scope and returns its error.
    std::optional<Error> finish();
    /// Ends the scope and throws its error as "KIND 'LABEL': CAUSE".
    void check(std::string_view kind, std::string_view label = {});

private:
    void close();

    ErrorLog& log_;
    std::unique_lock<std::mutex> lock_;
};

}  // namespace bindery::gpu
