#pragma once

// The places that the tree of a game's files is made from. Their names are those of `confinedName`. Safe on any thread.

#include "files/archive.hpp"

#include <optional>

namespace corsac::files {

struct Entry {
    bool isFolder = false;
    bool isLink = false;
    bool leadsOut = false;  // of its source, by a link. Nothing else is then known, and it must not be read
    std::uint64_t size = 0;
    std::optional<std::int64_t> modified;
};

// Whether `find` must give the size and the time. Only `Dated` gives the time of a file in an archive.
enum class Detail : std::uint8_t { Kind, All, Dated };

// By name. They have no sizes or times.
using Listing = std::map<std::string, Entry>;

class Source {
public:
    virtual ~Source() = default;
    virtual std::optional<Entry> find(const std::string& name, Detail detail) const = 0;
    // Of a file that `find` has given. Throws Error, with a cause and a remedy.
    virtual std::string read(const std::string& name) const = 0;
    // Adds the names that `listing` lacks, of a folder that `find` has given.
    virtual void list(const std::string& folder, Listing& listing) const = 0;
    // Empty if it is in an archive.
    virtual std::string diskPath(const std::string& /*name*/) const { return {}; }
};

struct FolderRules {
    bool linksMayLeave = false;
    bool caseMayDiffer = false;  // on Windows
};

class FolderSource : public Source {
public:
    explicit FolderSource(std::string root, FolderRules rules = {}) : root_(std::move(root)), rules_(rules) {}

    std::optional<Entry> find(const std::string& name, Detail detail) const override;
    std::string read(const std::string& name) const override;
    void list(const std::string& folder, Listing& listing) const override;
    std::string diskPath(const std::string& name) const override;

private:
    std::string root_;
    FolderRules rules_;
};

class ArchiveSource final : public Source {
public:
    explicit ArchiveSource(std::shared_ptr<const Archive> archive) : archive_(std::move(archive)) {}

    std::optional<Entry> find(const std::string& name, Detail detail) const override;
    std::string read(const std::string& name) const override { return archive_->read(name); }
    void list(const std::string& folder, Listing& listing) const override;

private:
    std::shared_ptr<const Archive> archive_;
};

// As FolderSource::read, for any path.
std::string readOrFail(const std::string& path);

}  // namespace corsac::files
