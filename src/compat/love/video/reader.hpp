#pragma once

#include "video/projector.hpp"

namespace corsac::love {

/// The pictures of a video file. It shows what it can of a damaged one.
class VideoReader {
public:
    /// `name` is for messages.
    VideoReader(std::string_view bytes, const std::string& name);
    /// Another of the same file, which has shown nothing.
    VideoReader clone() const;

    const video::TheoraFile& file() const { return *file_; }
    /// The address of the pixels that `video::Projector::show` gives, or 0 if it gives none.
    double show(double seconds);

private:
    std::shared_ptr<const video::TheoraFile> file_;
    std::string name_;
    std::shared_ptr<video::Projector> projector_;  // none until it is needed
};

}  // namespace corsac::love
