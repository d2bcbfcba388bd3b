#include <poll.h>
#include <sys/socket.h>

#include <cerrno>

#include "asset/import/array.h"
#include "asset/import/channel.h"

namespace bindery::asset {

bool ImportChannel::transfer(std::byte* bytes, size_t size, bool sends) const {
    // An importer may have no file descriptors, which `poll` counts, and it has no deadline either.
    const int flags = deadline_ == Clock::time_point::max() ? 0 : MSG_DONTWAIT;
    while (size > 0 && !is_late()) {
        const ssize_t count =
            sends ? ::send(socket_, bytes, size, flags | MSG_NOSIGNAL) : ::recv(socket_, bytes, size, flags);
        if (count > 0) {
            bytes += count;
            size -= count;
        } else if (count < 0 && errno == EAGAIN) {
            constexpr int milliseconds = 100;
            pollfd wanted{.fd = socket_, .events = static_cast<short>(sends ? POLLOUT : POLLIN)};
            ::poll(&wanted, 1, milliseconds);
        } else if (count == 0 || errno != EINTR) {
            break;
        }
    }
    return size == 0;
}

bool ImportChannel::send(const Message& message) const {
    Message::Header header{message.kind, message.content.span.size()};
    return transfer(reinterpret_cast<std::byte*>(&header), sizeof header, true) &&
           transfer(const_cast<std::byte*>(message.content.span.data()), header.size, true);
}

std::optional<Message> ImportChannel::receive(uint64_t max_bytes) const {
    Message::Header header;
    if (!transfer(reinterpret_cast<std::byte*>(&header), sizeof header, false) || header.size > max_bytes) {
        return std::nullopt;
    }
    const Array<std::byte> content(header.size);
    return transfer(content.begin(), content.size(), false) ? std::optional(Message{header.kind, content.bytes()})
                                                            : std::nullopt;
}

}  // namespace bindery::asset
