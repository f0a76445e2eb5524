// A node: its layer's maps, with the parallax march.

void material(Fragment f, inout Surface surface) {
    apply_layer(f, surface);
}
