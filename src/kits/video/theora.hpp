#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace corsac::video {

inline constexpr int maxSide = 4096;

// The pictures of an Ogg file, still compressed. Any number of decoders may read it at once. A picture lasts for one
// frame, or for several if they are all the same.
class TheoraFile {
public:
    // Throws if it has no pictures that can be shown, with a message that leaves out the call and the path.
    explicit TheoraFile(std::string_view bytes);
    ~TheoraFile();
    TheoraFile(const TheoraFile&) = delete;
    TheoraFile& operator=(const TheoraFile&) = delete;

    int width() const;
    int height() const;
    double frameRate() const;
    double duration() const { return double(frames_) / frameRate(); }
    bool hasSound() const { return hasSound_; }
    std::size_t bytes() const { return packets_.size(); }
    // Why only a part of it can be shown, worded as the constructor's errors are. Empty if it is whole.
    const std::string& damage() const { return damage_; }

    int pictureCount() const { return int(pictures_.size()); }
    // Any time gives one.
    int pictureAt(double seconds) const;

private:
    friend class TheoraDecoder;
    struct Headers;
    struct Picture {
        std::size_t offset, size;  // in `packets_`
        std::int64_t frame;
        int key;  // the picture that decoding must start from
    };

    void add(std::span<const unsigned char> packet, bool isKey);
    void placeAt(std::int64_t lastFrame, std::size_t from);

    std::unique_ptr<Headers> headers_;
    std::vector<unsigned char> packets_;
    std::vector<Picture> pictures_;
    std::int64_t frames_ = 0;
    bool hasSound_ = false;
    std::string damage_;
};

class TheoraDecoder {
public:
    // `file` must outlive it.
    explicit TheoraDecoder(const TheoraFile& file);
    ~TheoraDecoder();
    TheoraDecoder(const TheoraDecoder&) = delete;
    TheoraDecoder& operator=(const TheoraDecoder&) = delete;

    // Decodes one of the pictures that lead to that one, and says whether it has arrived.
    bool stepTowards(int picture);
    // The picture that it has arrived at, top row first.
    void read(std::span<std::uint8_t> rgba) const;
    // Whether it has passed over a picture that it could not decode.
    bool metDamage() const { return metDamage_; }

private:
    struct Context;

    const TheoraFile& file_;
    std::unique_ptr<Context> context_;
    int at_ = -1;
    bool metDamage_ = false;
};

}  // namespace corsac::video
