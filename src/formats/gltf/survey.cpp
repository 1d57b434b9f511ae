#include "formats/gltf/survey.hpp"

#include "base/fail.hpp"

#include <nlohmann/json.hpp>

namespace corsac::formats::gltf {
namespace {

using Json = nlohmann::json;

constexpr int maxNesting = 128;
constexpr std::size_t maxValues = 1 << 23, maxObjects = 1 << 21, maxListed = 65536;
constexpr std::uint64_t maxBufferBytes = std::uint64_t{1} << 30;

class Surveyor : public Json::json_sax_t {
public:
    explicit Surveyor(const std::string& path) : path_(path) {}

    bool null() override { return countOther(); }
    bool boolean(bool /*value*/) override { return countOther(); }
    bool number_integer(number_integer_t /*value*/) override { return count(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count(); }
    bool string(string_t& /*value*/) override { return countOther(); }
    bool binary(binary_t& /*value*/) override { return count(); }
    bool start_array(std::size_t /*size*/) override { return open(); }
    bool end_array() override { return close(); }
    bool end_object() override { return close(); }
    bool parse_error(std::size_t, const std::string&, const Json::exception&) override { return false; }

    bool key(string_t& key) override {
        if (depth_ == 1) list_ = key, listed_ = 0;
        if (depth_ == 1 && key == "buffers") buffers = 0;
        isBufferLength_ = depth_ == 3 && list_ == "buffers" && key == "byteLength";
        const bool placesNode = depth_ == 3 && list_ == "nodes" &&
                                (key == "translation" || key == "rotation" || key == "scale" || key == "matrix");
        const bool isColor = list_ == "materials" &&
                             ((depth_ == 3 && key == "emissiveFactor") || (depth_ == 4 && key == "baseColorFactor"));
        numbers_ = placesNode || isColor ? key : "";
        keyDepth_ = depth_;
        return true;
    }

    bool start_object(std::size_t /*size*/) override {
        if (++objects_ > maxObjects) refuse(maxObjects, "JSON objects");
        const bool isLimited = list_ != "accessors" && list_ != "bufferViews" && list_ != "extras";
        if (depth_ == 2 && ++listed_ > maxListed && isLimited) refuse(maxListed, list_);
        if (depth_ == 2 && list_ == "buffers") ++buffers;
        return open();
    }

    bool number_unsigned(number_unsigned_t value) override {
        if (isBufferLength_ && value > maxBufferBytes - bufferBytes_) refuse(maxBufferBytes, "bytes in its buffers");
        if (isBufferLength_) bufferBytes_ += value;
        return count();
    }

    std::size_t buffers = 0;

private:
    [[noreturn]] void refuse(std::uint64_t limit, std::string_view what) const {
        fail("{}: it is over the limit of {} {:.40}; simplify or split the model", path_, limit, what);
    }

    bool count() {
        if (++values_ > maxValues) refuse(maxValues, "JSON values");
        isBufferLength_ = false;
        return true;
    }

    // tinygltf would drop the whole list without a word. JavaScript writes NaN as null.
    bool countOther() {
        if (numbers_.empty() || depth_ <= keyDepth_) return count();
        fail("{}: the {} of item {} of its {} holds something that is not a number; export the model again", path_,
             numbers_, listed_ - 1, list_);
    }

    bool open() {
        if (++depth_ > maxNesting)
            fail("{}: its JSON nests more than {} deep; export the model again", path_, maxNesting);
        return count();
    }

    bool close() {
        --depth_;
        numbers_.clear();
        return true;
    }

    const std::string& path_;
    std::string list_;     // the member of the root that is being read
    std::string numbers_;  // the key of the list of numbers that is being read, if it is one that Corsac uses
    std::size_t values_ = 0, objects_ = 0, listed_ = 0;
    std::uint64_t bufferBytes_ = 0;
    int depth_ = 0, keyDepth_ = 0;
    bool isBufferLength_ = false;
};

}  // namespace

std::size_t survey(std::string_view json, const std::string& path) {
    Surveyor surveyor(path);
    Json::sax_parse(json, &surveyor);
    return surveyor.buffers;
}

}  // namespace corsac::formats::gltf
