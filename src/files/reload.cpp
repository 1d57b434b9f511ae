#include "files/reload.hpp"

#include "base/settings.hpp"
#include "files/user.hpp"
#include "files/watcher.hpp"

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
    std::map<std::string, std::vector<Product>> products;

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

bool isSave(const std::string& path) {
    // Without a home there are no saves, and asking for their folder is an error.
    return path.find("/corsac/") != std::string::npos && path.starts_with(userDataFolder() + "/corsac/");
}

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

void watch(const std::string& path) {
    if (!settings().watch || isSave(path)) return;
    Registry& all = registry();
    const std::scoped_lock lock(all.mutex);
    all.watcher.add(path);
    if (currentWhole) all.wholes[path].insert(*currentWhole);
}

Parts::Parts(std::string whole) : whole_(std::move(whole)), outer_(std::exchange(currentWhole, &whole_)) {}
Parts::~Parts() { currentWhole = outer_; }

void whenSaved(const std::string& path, std::weak_ptr<const void> owner, std::function<void()> reload) {
    if (!settings().watch) return;
    const std::scoped_lock lock(registry().mutex);
    registry().liveProducts(path).push_back({std::move(owner), std::move(reload)});
}

std::vector<Saved> reloadSaved() {
    if (!settings().watch) return {};
    std::map<std::string, std::vector<Product>> due;
    {
        Registry& all = registry();
        const std::scoped_lock lock(all.mutex);
        for (const std::string& path : all.watcher.takeChanges()) {
            due[path] = all.liveProducts(path);
            for (const std::string& whole : all.wholes[path]) due[whole] = all.liveProducts(whole);
        }
    }
    std::vector<Saved> saved;
    for (const auto& [path, products] : due) {
        const Parts parts(path);
        saved.push_back({path, problemOf(products)});
    }
    return saved;
}

}  // namespace corsac::files
