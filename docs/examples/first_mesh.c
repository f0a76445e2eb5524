// From a server's packets to meshes. Usage: first_mesh < RECORDING
#include "host.h"

int main(void) {
    const skink_client_desc desc = {.inflate = inflate_stream, .decode_image = decode_image};
    const skink_content *content;
    skink_client *client;
    skink_error error;
    check(skink_client_create(NULL, &desc, &client, &error), &error);
    for (skink_bytes packet; read_packet(stdin, &packet);) {
        check(skink_client_receive(client, packet, &error), &error);
    }
    check(skink_client_prepare(client, 0, &content, &error), &error);

    skink_map *map = skink_client_map(client);
    check(skink_map_work(map, 0, &error), &error);
    for (skink_piece piece = {0}; skink_map_next_piece(map, &piece);) {
        for (size_t i = 0; i < piece.mesh.surface_count; i++) {
            const skink_material_surface *part = &piece.mesh.surfaces[i];
            printf("%d %d %d: %u %s vertices\n", piece.origin[0], piece.origin[1], piece.origin[2],
                   part->surface.vertex_count, skink_route_name(part->material.route));
        }
    }
    skink_client_free(client);
}
