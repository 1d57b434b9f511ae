#pragma once

void corsac_profiler_set_visible(bool visible);
bool corsac_profiler_is_visible(void);
// Null for none.
int corsac_profiler_set_key(const char* key);

bool corsac_profiler_wants_report(void);
// `lines` has a place and then a reason for each, all ended by line feeds.
int corsac_profiler_report(double bytes, bool compiles, const char* lines);
