#pragma once

#include <bindery/image.h>
#include <sys/types.h>

#include "batch/posix.h"
#include "common/text.h"

namespace bindery::app {

inline bool is_video(const std::filesystem::path& path) {
    return extension_of(path) == ".mp4" || extension_of(path) == ".webm";
}

/// Encodes frames to a video file, through the user's ffmpeg.
class VideoEncoder {
public:
    /// `quality` is that of SaveOptions. Throws ErrorCode::Io if there is no ffmpeg on the PATH.
    VideoEncoder(const std::filesystem::path& path, Size size, double fps, uint32_t quality);
    VideoEncoder(const VideoEncoder&) = delete;
    VideoEncoder& operator=(const VideoEncoder&) = delete;
    /// Stops an encoder that has not finished.
    ~VideoEncoder();

    /// These two throw ErrorCode::Io if ffmpeg fails.
    void add(const Image& frame);
    void finish();

private:
    [[noreturn]] void fail() const;

    std::filesystem::path path_;
    batch::Descriptor input_;
    pid_t process_ = 0;
};

}  // namespace bindery::app
