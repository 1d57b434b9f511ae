#include "gpu/pipeline_cache.hpp"

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "files/write.hpp"
#include "os/folders.hpp"

#include <corsac/error.hpp>

#include <filesystem>
#include <fstream>

namespace corsac::gpu {

namespace fs = std::filesystem;

namespace {

// Each edit of a shader adds to the cache for good, so past this size it starts again.
constexpr std::size_t maxFileBytes = 64 << 20;

std::string checksumOf(std::string_view bytes) { return fmt::format("{:016x}", std::hash<std::string_view>()(bytes)); }

}  // namespace

std::string readCacheFile(const std::string& path) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    std::string checksum = checksumOf({});
    if (error || size < checksum.size() || size > maxFileBytes) return {};
    std::string bytes(size - checksum.size(), '\0');
    std::ifstream(path, std::ios::binary)
        .read(checksum.data(), std::streamsize(checksum.size()))
        .read(bytes.data(), std::streamsize(bytes.size()));
    return checksum == checksumOf(bytes) ? bytes : std::string();
}

void writeCacheFile(const std::string& path, const std::string& bytes) {
    try {
        files::writeAtomically(path, checksumOf(bytes) + bytes);
    } catch (const Error&) {
        // The next run compiles them again.
    }
}

PipelineCache::PipelineCache(VkDevice device, const VkPhysicalDeviceProperties& properties) : device_(device) {
    // A driver ignores the data of another version of itself, which the next save replaces.
    if (const std::string folder = os::userCacheFolder(); !folder.empty())
        path_ = fmt::format("{}/corsac/pipelines/{:04x}-{:04x}-{}", folder, properties.vendorID, properties.deviceID,
                            checksumOf(settings().gameName));
    const std::string bytes = readCacheFile(path_);
    const VkPipelineCacheCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                         .initialDataSize = bytes.size(),
                                         .pInitialData = bytes.empty() ? nullptr : bytes.data()};
    check(vkCreatePipelineCache(device_, &info, nullptr, &cache_), "opening the device");
    vkGetPipelineCacheData(device_, cache_, &savedBytes_, nullptr);
}

PipelineCache::~PipelineCache() { vkDestroyPipelineCache(device_, cache_, nullptr); }

void PipelineCache::save() {
    std::size_t size = 0;
    if (path_.empty() || vkGetPipelineCacheData(device_, cache_, &size, nullptr) < 0 || size <= savedBytes_) return;
    std::string bytes(size, '\0');
    if (vkGetPipelineCacheData(device_, cache_, &size, bytes.data()) < 0) return;
    savedBytes_ = bytes.size();
    bytes.resize(size);
    writeCacheFile(path_, bytes);
}

}  // namespace corsac::gpu
