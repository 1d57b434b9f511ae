// What a game's `surface` gives the canvases of a view after the first. EACH_MORE_COLOR lists the fields that its text
// names. Only those get an output, so the other canvases are left as they are.

#ifndef EACH_MORE_COLOR
#define EACH_MORE_COLOR(apply)
#endif

#define DECLARE_OUTPUT(field, place) layout(location = place) out vec4 out_##field;
EACH_MORE_COLOR(DECLARE_OUTPUT)

vec4 storedColor(vec4 color, bool premultiplied) {
    float alpha = clamp(color.a, 0.0, 1.0);
    return vec4(premultiplied ? color.rgb : color.rgb * alpha, alpha);
}

void writeMoreColors(Surface s, bool premultiplied) {
#define WRITE_OUTPUT(field, place) out_##field = storedColor(s.field, premultiplied);
    EACH_MORE_COLOR(WRITE_OUTPUT)
}

void scaleMoreColors(vec4 scale) {
#define SCALE_OUTPUT(field, place) out_##field *= scale;
    EACH_MORE_COLOR(SCALE_OUTPUT)
}
