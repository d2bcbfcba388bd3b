#include "progress.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>

#include "cli/output.h"
#include "cli/values.h"

namespace bindery::batch {
namespace {

std::string as_clock(double time) {
    const auto seconds = static_cast<uint64_t>(std::round(time));
    const std::string hours = seconds >= 3600 ? std::to_string(seconds / 3600) + ":" : "";
    return hours + cli::padded(seconds / 60 % 60, hours.empty() ? 1 : 2) + ":" + cli::padded(seconds % 60, 2);
}

std::string as_rate(double rate) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.*f a second", rate < 1 ? 2 : 1, rate);
    return text.data();
}

size_t terminal_columns() {
    winsize size{};
    return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Progress::Progress(size_t total) : total_(total), is_terminal_(::isatty(STDERR_FILENO) != 0) {}

double Progress::seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Progress::count(bool is_ok) {
    ++done_;
    failed_ += is_ok ? 0 : 1;
}

void Progress::erase() {
    if (std::exchange(is_showing_, false)) {
        std::fputs("\r\033[K", stderr);
    }
}

void Progress::say(const std::string& message) {
    erase();
    cli::say(message);
}

std::string Progress::state() const {
    std::string text = app::with_commas(done_) + "/" + app::with_commas(total_);
    if (done_ > 0) {
        const double rate = done_ / seconds();
        text += ", " + as_rate(rate) + ", " + as_clock((total_ - done_) / rate) + " left";
    }
    return failed_ == 0 ? text : text + ", " + app::with_commas(failed_) + " failed";
}

void Progress::tick() {
    if (seconds() - shown_at_ < (is_terminal_ ? 0.1 : 10) && !(is_terminal_ && done_ == total_)) {
        return;
    }
    shown_at_ = seconds();
    if (!is_terminal_) {
        return cli::say(state());
    }
    const size_t columns = terminal_columns();
    std::string bar(std::min<size_t>(columns / 4, 40), '.');
    std::fill_n(bar.begin(), bar.size() * done_ / total_, '#');
    const std::string line = "[" + bar + "] " + state();
    std::fprintf(stderr, "\r%s\033[K", line.substr(0, columns - 1).c_str());
    is_showing_ = true;
}

std::string Progress::summary() const {
    return app::counted(done_ - failed_, "model") + " drawn in " + as_clock(seconds()) + " (" +
           as_rate((done_ - failed_) / seconds()) + "), " + app::with_commas(failed_) + " failed";
}

}  // namespace bindery::batch
