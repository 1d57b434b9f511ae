#pragma once

bool corsac_replay_is_recording(void);
bool corsac_replay_is_replaying(void);

// The steps of replay::value, since nothing calls back into Lua. Either `take` leaves the kept bytes as the result,
// or Lua reads the live value between `begin_read` and `end_read`, which keeps `bytes` unless that is null.
bool corsac_replay_take(const char* name);
void corsac_replay_reject(const char* name);
void corsac_replay_begin_read(void);
void corsac_replay_end_read(const char* name, const char* bytes, size_t size);

// Call it while recording or replaying, before Lua uses a file by itself. `access` is a replay::Access. It leaves the
// path to use as the result.
int corsac_replay_reach(const char* path, int access);
