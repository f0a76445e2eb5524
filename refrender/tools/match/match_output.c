#include "tools/match/match_output.h"

#include "formats/page.h"
#include "support/sorted.h"

#include <csv.h>
#include <math.h>
#include <string.h>

texture_map map_of_matches(const matches *found) {
    texture_map map = {0};
    for (const match *each = found->list.items; each < found->list.items + found->list.count;
         each++) {
        if (is_sure(each)) {
            LIST_APPEND(&map.rows,
                        (texture_map_row){each->game_texture, each->candidates[0].pack_path});
        }
    }
    return map;
}

static void print_cell(const char *text, FILE *stream) {
    if (strpbrk(text, ",\"")) {
        csv_fwrite(stream, text, strlen(text));
    } else {
        fputs(text, stream);
    }
    fputc(',', stream);
}

// Rounded down, so that a pair in doubt never shows the figure of a sure one.
static double percent_of(const candidate *offered) {
    return floor(100 * offered->confidence);
}

// Release it with free().
static char *row_of(const match *each, const candidate *offered) {
    char *row = NULL;
    size_t size = 0;
    FILE *stream = or_exit(open_memstream(&row, &size));
    print_cell(each->game_texture, stream);
    print_cell(offered->pack_path, stream);
    fprintf(stream, "%.2f", percent_of(offered) / 100);
    fclose(stream);
    return row;
}

void print_matches(const matches *found) {
    puts("game_texture,pack_path,confidence\n# A row in doubt starts with #.");
    for (const match *each = found->list.items; each < found->list.items + found->list.count;
         each++) {
        for (size_t i = 0; i < (is_sure(each) ? 1 : each->count); i++) {
            char *row = row_of(each, &each->candidates[i]);
            printf("%s%s\n", is_sure(each) ? "" : "# ", row);
            free(row);
        }
    }
}

static void put_candidate(page *made, const match *each, size_t place) {
    const candidate *offered = &each->candidates[place];
    char *row = row_of(each, offered);
    put_html(made, "<label>");
    if (offered->thumbnail->rgba) {
        put_image(made, offered->thumbnail, "thumbnail", offered->pack_path);
    }
    put_html(made, "<input type=\"radio\" name=\"%s\" value=\"%s\"%s>", each->game_texture, row,
             place == 0 && is_sure(each) ? " checked" : "");
    fprintf(made->html, "%.0f%% ", percent_of(offered));
    put_html(made, "<small>%s</small></label>\n", basename(offered->pack_path));
    free(row);
}

static void put_match(page *made, const match *each) {
    put_html(made, "<article class=\"pair\"><figure>");
    put_image(made, each->thumbnail, "thumbnail", each->game_texture);
    put_html(made, "<figcaption>%s</figcaption></figure>\n", each->game_texture);
    for (size_t i = 0; i < each->count; i++) {
        put_candidate(made, each, i);
    }
    put_html(
        made,
        "<label><input type=\"radio\" name=\"%s\" value=\"\"%s>Keep the game's</label></article>\n",
        each->game_texture, is_sure(each) ? "" : " checked");
}

// What is nearest to even odds needs a person's eye most.
static int by_doubt(const void *left, const void *right) {
    const match *a = left;
    const match *b = right;
    double order = fabs(a->candidates[0].confidence - LEAST_SURE_CONFIDENCE) -
                   fabs(b->candidates[0].confidence - LEAST_SURE_CONFIDENCE);
    return order != 0 ? (order > 0) - (order < 0) : strcmp(a->game_texture, b->game_texture);
}

bool write_match_page(const matches *found, const char *pack, const char *path, failure *why) {
    size_t count = found->list.count;
    match *sorted =
        memcpy(allocate(count, sizeof *sorted), found->list.items, count * sizeof *sorted);
    sort_items(sorted, count, sizeof *sorted, by_doubt);
    page made;
    start_page(&made, pack);
    put_html(&made, "<form><header><button>Save map.csv</button> Each of the game's textures, and "
                    "the blocks that may dress it. The closest calls come first.</header>\n");
    for (size_t i = 0; i < count; i++) {
        put_match(&made, &sorted[i]);
    }
    put_html(&made, "</form>\n");
    free(sorted);
    return end_page(&made, path, true, why);
}
