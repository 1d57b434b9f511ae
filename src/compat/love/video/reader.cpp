#include "love/video/reader.hpp"

#include "base/fail.hpp"

#include <corsac/error.hpp>

namespace corsac::love {

VideoReader::VideoReader(std::string_view bytes, const std::string& name) : name_(name) {
    try {
        file_ = std::make_shared<const video::TheoraFile>(bytes);
    } catch (const Error& error) {
        fail("Invalid video file {}: {}", name, error.message());
    }
    if (!file_->damage().empty()) warn(fmt::format("not all of \"{}\" can be shown: {}", name, file_->damage()));
}

VideoReader VideoReader::clone() const {
    VideoReader copy = *this;
    copy.projector_.reset();
    return copy;
}

double VideoReader::show(double seconds) {
    if (!projector_) projector_ = std::make_shared<video::Projector>(file_, name_);
    return static_cast<double>(reinterpret_cast<std::uintptr_t>(projector_->show(seconds).data()));
}

}  // namespace corsac::love
