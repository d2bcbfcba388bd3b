#pragma once

#include <chrono>
#include <string>

namespace bindery::batch {

/// Tells standard error how far a run is: as a bar on a terminal, and elsewhere as a line every ten seconds.
class Progress {
public:
    explicit Progress(size_t total);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { erase(); }

    void count(bool is_ok);
    /// Prints a line above the bar.
    void say(const std::string& message);
    /// Shows the state, if it is time to.
    void tick();

    size_t failed() const { return failed_; }
    /// Such as "98 models drawn in 0:04 (24.5 a second), 2 failed".
    std::string summary() const;

private:
    double seconds() const;
    std::string state() const;
    void erase();

    size_t total_;
    size_t done_ = 0;
    size_t failed_ = 0;
    bool is_terminal_;
    bool is_showing_ = false;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    double shown_at_ = 0;
};

}  // namespace bindery::batch
