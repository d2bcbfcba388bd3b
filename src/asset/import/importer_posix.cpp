#include "asset/import/conversion_cache.h"
#include "asset/import/importer.h"
#include "asset/import/importer_process.h"
#include "asset/json/json.h"
#include "asset/limits.h"
#include "base/parse.h"

namespace bindery::asset {
namespace {

using MessageKind = Message::Kind;

/// Importers name files, and `Resources` takes URIs.
Message answer_read(const Message& request, Resources& resources) {
    std::string uri;
    for (const char letter : request.text()) {
        uri += letter == '%' ? std::string("%25") : std::string(1, letter);
    }
    try {
        return {MessageKind::Content, resources.read(uri, {})};
    } catch (const Error& error) {
        return Message::of(MessageKind::Unreadable, error.cause());
    }
}

/// Whether the importer would be told the same today.
bool is_still_true(const Transcript& transcript, const Bytes& file, Resources& resources) {
    if (transcript.empty() || transcript.front().text() != as_text(file.span)) {
        return false;
    }
    for (size_t i = 1; i + 1 < transcript.size(); ++i) {
        if (transcript[i].kind == MessageKind::Read) {
            const Message answer = answer_read(transcript[i], resources);
            if (answer.kind != transcript[i + 1].kind || answer.text() != transcript[i + 1].text()) {
                return false;
            }
        }
    }
    return true;
}

Transcript converse(const std::filesystem::path& program, Format format, const Bytes& file, Resources& resources,
                    const LoadOptions& options) {
    const double megabytes = static_cast<double>(file.span.size()) / limits::mebibyte;
    const double seconds = options.max_import_seconds > 0
                               ? options.max_import_seconds
                               : limits::import_seconds + limits::import_seconds_per_mebibyte * megabytes;
    const uint64_t bytes =
        options.max_import_bytes != 0 ? options.max_import_bytes : limits::import_bytes.of(file.span.size());
    const std::string_view name = format_name(format);

    ImporterProcess process(program, {std::string(name), std::to_string(bytes)});
    const std::chrono::duration<double> allowed(std::min(seconds, 1e9));
    const ImportChannel channel(process.socket(),
                                ImportChannel::Clock::now() + duration_cast<ImportChannel::Clock::duration>(allowed));
    Transcript transcript{{MessageKind::Content, file}};
    channel.send(transcript.back());
    while (const std::optional<Message> message = channel.receive(bytes)) {
        transcript.push_back(*message);
        if (message->kind == MessageKind::Read) {
            transcript.push_back(answer_read(*message, resources));
            channel.send(transcript.back());
        } else if (message->kind == MessageKind::Binary) {
            return transcript;
        } else if (message->kind == MessageKind::Malformed) {
            throw Error(ErrorCode::Malformed, valid_utf8(message->text()));
        } else if (message->kind == MessageKind::OutOfMemory) {
            fail(ErrorCode::LimitExceeded,
                 "the {} importer needs more than {} MiB of memory; the file may be damaged, or --import-memory allows "
                 "more",
                 name, bytes / limits::mebibyte);
        }
    }
    if (channel.is_late()) {
        fail(ErrorCode::LimitExceeded,
             "the {} importer took more than {:.4g} s; the file may be damaged, or --import-timeout allows more", name,
             seconds);
    }
    fail(ErrorCode::Malformed, "the {} importer {}; the file is probably damaged", name, process.stop());
}

GlbChunks result_of(const Transcript& transcript, WarningLog& warnings) {
    GlbChunks result;
    for (const Message& message : transcript) {
        if (std::string_view rest = message.text(); message.kind == MessageKind::Warning) {
            const std::string_view code = take_until(rest, ' ');
            warnings.add(valid_utf8(code), "", valid_utf8(rest));
        } else if (message.kind == MessageKind::Json) {
            result.json = message.content;
        } else if (message.kind == MessageKind::Binary) {
            result.binary = message.content;
        }
    }
    return result;
}

}  // namespace

GlbChunks run_importer(Format format, const Bytes& file, Resources& resources, const LoadOptions& options,
                       WarningLog& warnings) {
    const std::filesystem::path program = find_importer(format);
    const ConversionCache cache(file, format_name(format), program, options.max_cache_bytes);
    Transcript transcript = cache.load();
    if (!is_still_true(transcript, file, resources)) {
        constexpr std::chrono::milliseconds worth_keeping(200);
        const auto start = ImportChannel::Clock::now();
        transcript = converse(program, format, file, resources, options);
        // Open CASCADE's formats are slow at any size.
        if (format >= Format::Step || ImportChannel::Clock::now() - start > worth_keeping) {
            cache.store(transcript);
        }
    }
    return result_of(transcript, warnings);
}

}  // namespace bindery::asset
