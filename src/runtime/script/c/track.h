#pragma once

typedef struct corsac_track corsac_track;

typedef struct corsac_track_craft {
    double across, along, lift, drift, speed, climb, roll, thrust, steer;
    double mass, width, length, height, hover, drag, grip;
    bool solid;
    double impact, edgeImpact;
    int edge;
    uint32_t marks;
    bool airborne;
} corsac_track_craft;

void corsac_track_default_craft(corsac_track_craft* out);
void corsac_track_default_step(double* gravityPushBounce);
int corsac_track_step(const corsac_track* track, corsac_track_craft* crafts, size_t count, double dt, double gravity,
                      double push, double bounce);
