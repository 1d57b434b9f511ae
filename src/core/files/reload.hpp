#pragma once

// What is made of which files, so that it can be made again when they are saved. Without --watch it all does nothing.

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace corsac::files {

// Call it before reading the file, as `read` does. The player's saves are left out. Safe on any thread.
void watch(const std::string& path);

// Likewise for a file that is known by another path, as a mounted one is. `onDisk` is empty for one in an archive.
void watchAs(const std::string& onDisk, const std::string& path);

// While one lives, the files that this thread reads are parts of the file at `whole`, as a shader's includes are.
class Parts {
public:
    explicit Parts(std::string whole);
    ~Parts();
    Parts(const Parts&) = delete;
    Parts& operator=(const Parts&) = delete;

private:
    std::string whole_;
    const std::string* outer_;
};

// Has `reload` called when the file or a part of it is saved, for as long as `owner` lives. If it throws, it must have
// changed nothing. Safe on any thread.
void whenSaved(const std::string& path, std::weak_ptr<const void> owner, std::function<void()> reload);

// The same, with `reload` given the object.
template <class Object, class Reload>
void reloadWhenSaved(const std::string& path, const std::shared_ptr<Object>& object, Reload reload) {
    whenSaved(path, object, [weak = std::weak_ptr(object), reload] {
        if (const std::shared_ptr<Object> alive = weak.lock()) reload(*alive);
    });
}

// Whether a save of the file replaces anything: what is made of it, or of a file that it is a part of.
bool isReplaced(const std::string& path);

struct Saved {
    std::string path;
    std::string problem;  // why what is made of it stays as it was
};

// Reloads what is made of the files that were saved since the last call, and lists them. Call it between frames.
std::vector<Saved> reloadSaved();

}  // namespace corsac::files
