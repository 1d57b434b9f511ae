#include "files/reload.hpp"

#include "base/settings.hpp"
#include "files/after_reload.hpp"
#include "files/watcher.hpp"
#include "os/folders.hpp"

#include <corsac/error.hpp>

#include <map>
#include <mutex>
#include <set>
#include <utility>

namespace corsac::files {

namespace {

struct Product {
    std::weak_ptr<const void> owner;
    std::function<void()> reload;
};

struct Registry {
    std::mutex mutex;
    Watcher watcher;
    std::map<std::string, std::set<std::string>> wholes;  // by part
    std::map<std::string, std::set<std::string>> names;   // by which each file on the disk was read
    std::map<std::string, std::vector<Product>> products;
    std::vector<Product> followers;  // of any product
    // A background load may read a file before a save, and give its product only after the save was dealt with.
    std::set<std::string> savedSinceRead, outdated;

    std::vector<Product>& liveProducts(const std::string& path) {
        std::erase_if(products[path], [](const Product& product) { return product.owner.expired(); });
        return products[path];
    }
};

Registry& registry() {
    static Registry instance;
    return instance;
}

thread_local const std::string* currentWhole = nullptr;

bool isSave(const std::string& path) { return path.starts_with(os::userDataFolder() + "/corsac/"); }

std::string problemOf(const std::vector<Product>& products) {
    std::string problem;
    for (const Product& product : products) {
        try {
            product.reload();
        } catch (const Error& error) {
            problem = error.message() + (error.hint().empty() ? "" : "\nhint: " + error.hint());
        } catch (const std::exception& error) {
            problem = error.what();
        }
    }
    return problem;
}

}  // namespace

void watch(const std::string& path) { watchAs(path, path); }

void watchAs(const std::string& onDisk, const std::string& path) {
    if (!settings().watch || onDisk.empty() || isSave(onDisk)) return;
    Registry& all = registry();
    const std::scoped_lock lock(all.mutex);
    all.watcher.add(onDisk);
    all.names[onDisk].insert(path);
    all.savedSinceRead.erase(path);
    if (currentWhole) all.wholes[path].insert(*currentWhole);
}

Parts::Parts(std::string whole) : whole_(std::move(whole)), outer_(std::exchange(currentWhole, &whole_)) {}
Parts::~Parts() { currentWhole = outer_; }

void whenSaved(const std::string& path, std::weak_ptr<const void> owner, std::function<void()> reload) {
    if (!settings().watch) return;
    Registry& all = registry();
    const std::scoped_lock lock(all.mutex);
    all.liveProducts(path).push_back({std::move(owner), std::move(reload)});
    if (all.savedSinceRead.erase(path) > 0) all.outdated.insert(path);
}

void afterReload(std::weak_ptr<const void> owner, std::function<void()> follow) {
    if (!settings().watch) return;
    Registry& all = registry();
    const std::scoped_lock lock(all.mutex);
    std::erase_if(all.followers, [](const Product& follower) { return follower.owner.expired(); });
    all.followers.push_back({std::move(owner), std::move(follow)});
}

bool isReplaced(const std::string& path) {
    Registry& all = registry();
    const std::scoped_lock lock(all.mutex);
    return !all.liveProducts(path).empty() || !all.wholes[path].empty();
}

std::vector<Saved> reloadSaved() {
    if (!settings().watch) return {};
    Registry& all = registry();
    std::set<std::string> changed;
    std::map<std::string, std::vector<Product>> due;
    std::vector<Product> followers;
    {
        const std::scoped_lock lock(all.mutex);
        for (const std::string& onDisk : all.watcher.takeChanges()) {
            for (const std::string& path : all.names[onDisk]) {
                changed.insert(path);
                changed.insert(all.wholes[path].begin(), all.wholes[path].end());
            }
        }
        all.outdated.insert(changed.begin(), changed.end());
        for (const std::string& path : std::exchange(all.outdated, {})) due[path] = all.liveProducts(path);
        if (!due.empty()) followers = all.followers;
    }
    std::vector<Saved> saved;
    for (const auto& [path, products] : due) {
        const Parts parts(path);
        saved.push_back({path, problemOf(products)});
        if (!products.empty() && saved.back().problem.empty()) saved.back().problem = problemOf(followers);
    }
    const std::scoped_lock lock(all.mutex);
    all.savedSinceRead.merge(changed);
    return saved;
}

}  // namespace corsac::files
