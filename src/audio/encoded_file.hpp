#pragma once

#include "audio/codecs/link.hpp"

#include <atomic>

namespace corsac::audio {

// A file of sound, cut into its links and measured. Any number of decoders may read it at once.
class EncodedFile {
public:
    // Throws if nothing in it can be played, with a message that leaves out the call and the path. If only a part can,
    // that is a warning.
    EncodedFile(std::string_view bytes, std::string path);

    // Of the whole: the highest rate of any link, and stereo unless all are mono.
    const Format& format() const { return format_; }
    std::size_t bytes() const { return bytes_; }
    const std::vector<Link>& links() const { return links_; }
    // The frame of the whole at which each link starts, and then its end.
    const std::vector<std::int64_t>& starts() const { return starts_; }

    // Warns of damage, unless there has been a warning about this file.
    void reportDamage() const;

private:
    std::string path_;
    std::size_t bytes_;
    Format format_;
    std::vector<Link> links_;
    std::vector<std::int64_t> starts_ = {0};
    mutable std::atomic<bool> warned_ = false;
};

}  // namespace corsac::audio
