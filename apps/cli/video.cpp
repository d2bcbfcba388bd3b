#include "video.h"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <sstream>

#include "console/signals.h"

namespace bindery::app {
namespace {

/// ffmpeg chooses the codec, which in most builds is H.264 for MP4 and VP9 for WebM. Only WebM holds alpha.
std::vector<std::string> ffmpeg_words(const std::filesystem::path& path, Size size, double fps, uint32_t quality) {
    const bool is_webm = extension_of(path) == ".webm";
    const double loss = 100.0 - quality;
    std::stringstream line;
    line << "ffmpeg -loglevel error -y -f rawvideo -pixel_format rgba -video_size " << size.width << 'x' << size.height
         << " -framerate " << fps
         << " -i pipe:0"
         // Colour is kept for each square of four pixels, so both sides must be even.
         << " -vf crop=trunc(iw/2)*2:trunc(ih/2)*2:0:0,scale=out_color_matrix=bt709:out_range=tv,"
            "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";
    if (is_webm) {
        line << " -pix_fmt yuva420p -row-mt 1 -b:v 0 -crf " << std::lround(18 + 0.45 * loss);
    } else {
        line << " -pix_fmt yuv420p -movflags +faststart -crf " << std::lround(14 + 0.37 * loss);
    }
    std::vector<std::string> words(std::istream_iterator<std::string>(line), {});
    words.push_back("file:" + path.string());  // A name with a colon would otherwise be taken for a protocol.
    return words;
}

}  // namespace

VideoEncoder::VideoEncoder(const std::filesystem::path& path, Size size, double fps, uint32_t quality) : path_(path) {
    // Unlike a pipe, a socket can be written to without a signal if the reader has gone.
    std::array<int, 2> ends{};
    batch::checked(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "start ffmpeg", path);
    input_ = batch::Descriptor(ends[0]);
    const batch::Descriptor theirs(ends[1]);

    std::vector<std::string> words = ffmpeg_words(path, size, fps, quality);
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, theirs.number(), STDIN_FILENO);
    const int failure = ::posix_spawnp(&process_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) {
        const std::string reason = failure == ENOENT ? "none is on the PATH" : std::generic_category().message(failure);
        throw Error(ErrorCode::Io,
                    "a video needs ffmpeg: " + reason + ". Install it, or write an animated .webp or numbered pictures",
                    {}, path.string());
    }
}

VideoEncoder::~VideoEncoder() {
    if (process_ != 0) {
        ::kill(process_, SIGKILL);
        ::waitpid(process_, nullptr, 0);
    }
}

void VideoEncoder::fail() const {
    throw_if_interrupted();  // Ctrl-C reaches ffmpeg too.
    throw Error(ErrorCode::Io, "ffmpeg could not encode the video; its reason is above", {}, path_.string());
}

void VideoEncoder::add(const Image& frame) {
    for (std::span<const uint8_t> rest(frame.pixels); !rest.empty();) {
        const ssize_t sent = ::send(input_.number(), rest.data(), rest.size(), MSG_NOSIGNAL);
        if (sent < 0) {
            fail();
        }
        rest = rest.subspan(sent);
    }
}

void VideoEncoder::finish() {
    input_ = batch::Descriptor();
    int status = 0;
    if (::waitpid(process_, &status, 0) < 0) {
        fail();
    }
    process_ = 0;
    if (status != 0) {
        fail();
    }
}

}  // namespace bindery::app
