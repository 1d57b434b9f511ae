#pragma once

#include "gpu/vulkan.hpp"

#include <string>

namespace corsac::gpu {

// What the driver has compiled for this game, kept in the user's cache folder from one run to the next. It only saves
// time, so a file that cannot be read or written is no error.
class PipelineCache {
public:
    PipelineCache(VkDevice device, const VkPhysicalDeviceProperties& properties);
    ~PipelineCache();
    PipelineCache(const PipelineCache&) = delete;
    PipelineCache& operator=(const PipelineCache&) = delete;

    VkPipelineCache handle() const { return cache_; }
    // Writes the file if the cache has grown.
    void save();

private:
    VkDevice device_;
    VkPipelineCache cache_ = VK_NULL_HANDLE;
    std::string path_;  // empty if the user has no cache folder
    std::size_t savedBytes_ = 0;
};

// The file holds a checksum too, because drivers trust what they are given. One that is damaged reads as empty.
std::string readCacheFile(const std::string& path);
void writeCacheFile(const std::string& path, const std::string& bytes);

}  // namespace corsac::gpu
