#pragma once

// The conversation between Bindery and an importer, over a socket that is the importer's standard input.

#include <chrono>
#include <optional>

#include "base/bytes.h"

namespace bindery::asset {

struct Message {
    enum class Kind : uint64_t {
        Content,     ///< To the importer: the model, and later each file that it asks for.
        Unreadable,  ///< To the importer, in place of a file: the reason.
        Read,        ///< The name of a file that the model refers to.
        Warning,     ///< Its code, a space and its cause.
        Json,
        Binary,  ///< The last message, as are the next two.
        Malformed,
        OutOfMemory,
    };

    /// What precedes the content, on the socket and in the cache.
    struct Header {
        Kind kind = Kind::Content;
        uint64_t size = 0;
    };

    static Message of(Kind kind, std::string_view words) {
        return {kind, Bytes::own(std::vector(words.begin(), words.end()))};
    }

    std::string_view text() const { return as_text(content.span); }

    Kind kind = Kind::Content;
    Bytes content;
};

/// One end of the socket, which it does not own.
class ImportChannel {
public:
    using Clock = std::chrono::steady_clock;

    explicit ImportChannel(int socket, Clock::time_point deadline = Clock::time_point::max())
        : socket_(socket), deadline_(deadline) {}

    /// These fail once the other end is closed or the deadline has passed.
    bool send(const Message& message) const;
    std::optional<Message> receive(uint64_t max_bytes = UINT64_MAX) const;

    bool is_late() const { return Clock::now() >= deadline_; }

private:
    bool transfer(std::byte* bytes, size_t size, bool sends) const;

    int socket_;
    Clock::time_point deadline_;
};

}  // namespace bindery::asset
