#include "channel.h"

#include <sys/socket.h>

#include <array>

namespace bindery::batch {

std::pair<Channel, Channel> Channel::open() {
    std::array<int, 2> ends{};
    checked(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "connect to a worker");
    return {Channel(ends[0]), Channel(ends[1])};
}

void Channel::send(const Message& message) const {
    const std::string bytes =
        static_cast<char>(message.kind) + std::to_string(message.number) + ' ' + message.text + '\0';
    for (std::string_view rest = bytes; !rest.empty();) {
        const ssize_t sent = ::send(number(), rest.data(), rest.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            return;
        }
        rest.remove_prefix(std::max<ssize_t>(sent, 0));
    }
}

void Channel::hang_up() const {
    ::shutdown(number(), SHUT_WR);
}

bool Channel::receive() {
    std::array<char, 16384> bytes{};
    const ssize_t count = ::recv(number(), bytes.data(), bytes.size(), 0);
    received_.append(bytes.data(), std::max<ssize_t>(count, 0));
    return count > 0 || (count < 0 && errno == EINTR);
}

std::optional<Message> Channel::take() {
    const size_t end = received_.find('\0');
    if (end == std::string::npos) {
        return {};
    }
    const size_t text = received_.find(' ') + 1;
    Message message{static_cast<Message::Kind>(received_[0]), std::stoull(received_.substr(1, text)),
                    received_.substr(text, end - text)};
    received_.erase(0, end + 1);
    return message;
}

}  // namespace bindery::batch
