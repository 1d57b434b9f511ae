#pragma once

#include "audio/codecs/bytes.hpp"

#include <ogg/ogg.h>

#include <cstdlib>
#include <new>

namespace corsac::audio {

inline std::string_view viewOf(const unsigned char* bytes, long size) {
    return {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)};
}

inline std::string_view bodyOf(const ogg_page& page) { return viewOf(page.body, page.body_len); }

// Whether it is the first page of a stream that can be played as sound.
bool startsSound(const ogg_page& page);

// Gives the pages whose checksums are right, and passes over everything else.
class PageReader {
public:
    explicit PageReader(std::string_view file) : file_(file) { ogg_sync_init(&sync_); }
    ~PageReader() { ogg_sync_clear(&sync_); }
    PageReader(const PageReader&) = delete;
    PageReader& operator=(const PageReader&) = delete;

    bool next(ogg_page& page) {
        while (true) {
            const long size = ogg_sync_pageseek(&sync_, &page);
            passed_ += std::abs(size);
            if (size > 0) {
                skipped_ = passed_ - size > pageEnd_;
                pageEnd_ = passed_;
                return true;
            }
            if (size < 0) continue;
            const std::string_view piece = slice(file_, fed_, 65536);
            if (piece.empty()) return false;
            char* buffer = ogg_sync_buffer(&sync_, static_cast<long>(piece.size()));
            if (buffer == nullptr) throw std::bad_alloc();
            fed_ += piece.copy(buffer, piece.size());
            ogg_sync_wrote(&sync_, static_cast<long>(piece.size()));
        }
    }

    // Whether something was passed over just before the last page that `next` gave.
    bool skipped() const { return skipped_; }
    // Whether another page starts after that one.
    bool pageFollows() const { return pageEnd_ < file_.size() && file_[pageEnd_] == 'O'; }

private:
    std::string_view file_;
    ogg_sync_state sync_{};
    std::size_t fed_ = 0, passed_ = 0, pageEnd_ = 0;
    bool skipped_ = false;
};

}  // namespace corsac::audio
