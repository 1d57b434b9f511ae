#pragma once

#include <functional>
#include <memory>

namespace corsac::files {

// For what is made of assets and knows nothing of their files. Has `follow` called whenever `reloadSaved` has replaced
// any asset, for as long as `owner` lives. If it throws, it must have changed nothing. Safe on any thread.
void afterReload(std::weak_ptr<const void> owner, std::function<void()> follow);

}  // namespace corsac::files
