// The start and the end of every importer. asset/import/importer_posix.cpp is the other side.

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "asset/import/words.h"
#include "base/parse.h"
#include "importers/import_job.h"

namespace bindery::importer {
namespace {

using asset::Message;
using Kind = Message::Kind;

void limit(int resource, rlim_t most) {
    const rlimit both{most, most};
    ::setrlimit(resource, &both);
}

/// At once, as the libraries take long to tidy up, and swallow std::bad_alloc to go on with parts missing.
[[noreturn]] void finish_with(const Message& last) {
    ::_exit(asset::ImportChannel(STDIN_FILENO).send(last) ? 0 : 1);
}

[[noreturn]] void serve(std::string_view format) {
    const asset::ImportChannel parent(STDIN_FILENO);
    ImportJob job(format, parent, parent.receive().value_or(Message()).content);
    import_model(job);
    const asset::GlbChunks result = job.writer.finish();
    for (const Warning& warning : job.warnings.list({})) {
        parent.send(Message::of(Kind::Warning, warning.code + " " + warning.cause));
    }
    parent.send({Kind::Json, result.json});
    finish_with({Kind::Binary, result.binary});
}

}  // namespace

std::string_view ImportJob::content() const {
    return asset::without_byte_order_mark(as_text(file.span));
}

std::string_view ImportJob::exchange_structure() const {
    if (content().rfind("END-ISO-10303-21") == std::string_view::npos) {
        fail(ErrorCode::Malformed, R"(the file is truncated, or is no {} file: expected "END-ISO-10303-21" at its end)",
             format);
    }
    return content();
}

Bytes ImportJob::read(std::string_view name) {
    const std::scoped_lock lock(mutex_);
    parent_.send(Message::of(Kind::Read, name));
    const Message answer = parent_.receive().value_or(Message{Kind::Unreadable});
    if (answer.kind != Kind::Content) {
        throw Error(ErrorCode::Io, std::string(answer.text()));
    }
    return answer.content;
}

void ImportJob::forbid_opening_files() {
    limit(RLIMIT_NOFILE, 0);
}

}  // namespace bindery::importer

int main(int count, char** arguments) {
    using namespace bindery::importer;
    const std::optional<rlim_t> max_bytes = count == 3 ? bindery::parse_integer<rlim_t>(arguments[2]) : std::nullopt;
    if (!max_bytes) {
        std::fputs("Bindery runs this program itself. To convert a file: bindery convert FILE -o OUT.glb\n", stderr);
        return 2;
    }
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    limit(RLIMIT_CORE, 0);
    limit(RLIMIT_DATA, *max_bytes);
    std::set_new_handler([] { finish_with({Kind::OutOfMemory}); });
    try {
        serve(arguments[1]);
    } catch (const std::bad_alloc&) {
        finish_with({Kind::OutOfMemory});
    } catch (const std::exception& error) {
        finish_with(Message::of(Kind::Malformed, error.what()));
    }
}
