#pragma once

// Whether the command line has --watch.
bool corsac_watching(void);
int corsac_watch(const char* path);
// Leaves the paths of the files that were saved as the result, each followed by a zero byte.
int corsac_reload_poll(void);
// An empty `problem` says that there is none.
int corsac_reload_report(const char* path, const char* problem);
bool corsac_reload_has_problem(const char* path);
// Whether something that the game holds is replaced when the file is saved.
bool corsac_reload_replaces(const char* path);
